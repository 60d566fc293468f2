import os
import subprocess
import sys

import pytest
from hypothesis import settings

pytest_plugins = ["tests.servers"]

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture
def kb(tmp_path):
    """Run the real command in the test's folder, and check its exit code."""

    def run(*args, code=0, env=None, timeout=120, input=None):
        done = subprocess.run(
            [sys.executable, "-m", "kb_builder", *map(str, args)],
            cwd=tmp_path,
            env={**os.environ, **(env or {})},
            input=input,
            capture_output=True,
            encoding="utf-8",
            timeout=timeout,
        )
        assert "Traceback" not in done.stderr, done.stderr
        assert done.returncode == code, done.stderr
        return done

    return run
