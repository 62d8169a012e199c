"""Runs the benchmarks: `python -m benchmarks [NAME...]`, by default all of them."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path

for name in sys.argv[1:] or [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]:
    if name != "__main__" and hasattr(module := import_module(f"benchmarks.{name}"), "main"):
        print(f"\n## {name}", flush=True)
        module.main()
