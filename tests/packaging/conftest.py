import pytest

from cartwise_backend.browser_code import extension_folder
from cartwise_models.errors import SetupError


@pytest.fixture
def built_extension():
    try:
        return extension_folder()
    except SetupError as reason:
        pytest.skip(str(reason))
