"""Settings, read from NODEFARM_* environment variables."""

from pathlib import Path
from typing import Any

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.text import N_, BadInput
from sandbox.setup import usable_cores

SHORTEST_TOKEN = 16


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="NODEFARM_", env_ignore_empty=True)

    data: Path = Path("nodefarm-data")
    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    root_path: str = Field("", pattern=r"^(/[A-Za-z0-9._~-]+)*/?$")
    trusted_proxies: str = "127.0.0.1"
    teacher_token: SecretStr | None = Field(None, min_length=SHORTEST_TOKEN)
    judges: int = Field(default_factory=usable_cores, ge=1, le=256)
    broker_url: SecretStr | None = None
    lease_seconds: float = Field(15, ge=2, le=3600)
    uploads_per_minute: int = Field(60, ge=1)
    claims_per_five_minutes: int = Field(3000, ge=1)


def load_settings(**flags: Any) -> Settings:
    """Flags that were given win over the environment."""
    try:
        return Settings(**{name: value for name, value in flags.items() if value is not None})
    except ValidationError as error:
        problem = error.errors()[0]  # Only its wording: the value may be a secret.
        raise BadInput(
            "bad_setting",
            N_("The setting %(name)s cannot be used: %(problem)s"),
            name=f"NODEFARM_{problem['loc'][0]}".upper(),
            problem=problem["msg"],
        ) from None
