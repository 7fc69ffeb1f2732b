import platform
from functools import cache
from importlib.metadata import version


@cache
def this_platform() -> dict[str, str]:
    """What a strategy's moves may depend on, besides its file and the map."""
    return {
        "python": platform.python_version(),
        "numpy": version("numpy"),
        "scipy": version("scipy"),
        "machine": f"{platform.system()} {platform.machine()}",
    }
