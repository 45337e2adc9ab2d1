"""The `TUTOR_*` settings. Each is described in docs/running-a-server.md."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

import platformdirs

from tutor import paths

_SWITCH = dict.fromkeys(("1", "true", "yes", "on"), True) | dict.fromkeys(
    ("", "0", "false", "no", "off"), False
)


class SetupError(ValueError):
    """A setting or a data folder that cannot be used, told to whoever runs the server."""


class TeacherSignup(StrEnum):
    OPEN = "open"
    CODE = "code"
    CLOSED = "closed"


@dataclass(frozen=True, slots=True)
class Settings:
    instance: Path
    teacher_signup: TeacherSignup = TeacherSignup.OPEN
    teacher_code: str = ""
    secure_cookies: bool = False
    trusted_proxy: str = ""
    #: Set by the `demo` command alone. It lets any visitor be the teacher.
    demo: bool = False


def read_settings(environ: Mapping[str, str] = os.environ) -> Settings:
    code = environ.get("TUTOR_TEACHER_CODE", "").strip()
    signup = environ.get("TUTOR_TEACHER_SIGNUP", "").strip().lower() or ("code" if code else "open")
    if signup not in list(TeacherSignup):
        raise SetupError(f"TUTOR_TEACHER_SIGNUP is “{signup}”. Use open, code or closed.")
    if signup == TeacherSignup.CODE and not code:
        raise SetupError("TUTOR_TEACHER_SIGNUP is “code”, so set TUTOR_TEACHER_CODE as well.")
    secure = environ.get("TUTOR_SECURE_COOKIES", "").strip().lower()
    if secure not in _SWITCH:
        raise SetupError(f"TUTOR_SECURE_COOKIES is “{secure}”. Use 1 or 0.")
    return Settings(
        instance=Path(environ.get("TUTOR_INSTANCE") or _default_instance()).expanduser().resolve(),
        teacher_signup=TeacherSignup(signup),
        teacher_code=code,
        secure_cookies=_SWITCH[secure],
        trusted_proxy=environ.get("TUTOR_TRUSTED_PROXY", "").strip(),
    )


def _default_instance() -> Path:
    if paths.IS_CHECKOUT:
        return paths.ROOT / "instance"
    return platformdirs.user_data_path("cribbage-tutor", appauthor=False)
