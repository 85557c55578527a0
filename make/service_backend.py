"""The build backend of the repository's root: it builds the package in service/.

So `pip install git+URL` needs no subdirectory, and service/pyproject.toml alone describes it.
"""

import os

from hatchling.build import *  # noqa: F403

os.chdir(os.path.join(os.path.dirname(os.path.abspath(__file__)), "..", "service"))
