from datetime import UTC, datetime, timedelta
from random import Random

import pytest
from jinja2 import FileSystemBytecodeCache
from werkzeug.security import generate_password_hash

from tests.person import Person
from tutor.settings import Settings
from tutor.web.app import create_app


class Clock:
    """Stands still until a test moves it on."""

    def __init__(self):
        self.now = datetime(2027, 3, 1, 9, 0, tzinfo=UTC)

    def __call__(self):
        return self.now

    def advance(self, **span):
        self.now += timedelta(**span)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def settings(tmp_path):
    return Settings(instance=tmp_path / "instance")


@pytest.fixture(scope="session")
def compiled_templates(tmp_path_factory):
    """Shared by every test's app, which would otherwise compile the templates afresh."""
    return FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))


@pytest.fixture
def app(settings, clock, compiled_templates, monkeypatch):
    # The same scrypt at a small cost, so that a test can afford a cast of accounts.
    monkeypatch.setattr(
        "tutor.web.credentials.generate_password_hash",
        lambda password: generate_password_hash(password, "scrypt:1024:8:1"),
    )
    app = create_app(settings, clock, Random(1837))
    app.testing = True
    app.jinja_env.bytecode_cache = compiled_templates
    yield app
    app.extensions["tutor"].store.close()


@pytest.fixture
def store(app):
    return app.extensions["tutor"].store


@pytest.fixture
def someone(app):
    """Makes visitors, each with a browser of their own."""
    return lambda: Person(app)


@pytest.fixture
def visitor(someone):
    return someone()
