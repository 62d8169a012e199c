"""Every error that Cartwise raises on purpose. Each message names the cause and, where known, the cure.

CartwiseError
├── InvalidInputError     a request, an event or a file is wrong
│   └── TooLargeError     ... or is past a stated limit
├── UnavailableError      Redis, Kafka or the server cannot serve now; trying again may help
└── SetupError            the operator must change something first
"""


class CartwiseError(Exception):
    pass


class InvalidInputError(CartwiseError):
    pass


class TooLargeError(InvalidInputError):
    pass


class UnavailableError(CartwiseError):
    pass


class SetupError(CartwiseError):
    pass
