"""What the examples in docstrings and docs may take for granted, and how chapters get a kernel."""

import itertools
import os
import tempfile

import nbval.kernel
import pytest
from jupyter_client.manager import KernelManager

import gtbook


@pytest.fixture(autouse=True)
def _example_names(request):
    if isinstance(request.node, pytest.DoctestItem):
        names = request.getfixturevalue("doctest_namespace")
        names.update(gt=gtbook, folder=request.getfixturevalue("tmp_path"))


def pytest_configure(config):
    """Jupyter picks a kernel's ports before it binds them, so two workers could pick the same."""
    if os.name == "posix":
        folder = tempfile.TemporaryDirectory()
        config.add_cleanup(folder.cleanup)
        paths = (f"{folder.name}/{n}" for n in itertools.count())
        nbval.kernel.KernelManager = lambda **options: KernelManager(
            transport="ipc", ip=next(paths), **options
        )
