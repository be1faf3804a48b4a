"""Lets pip build with the scikit-build-core of the environment that it installs into.

The package is compiled against that environment's HDF5 and TBB in any case. pip hides the environment's
Python packages from a build, and would download its own, which fails on a cluster with no network.
"""

import site
import sysconfig

site.addsitedir(sysconfig.get_path("purelib"))

try:
    from scikit_build_core.build import build_sdist, build_wheel
except ImportError as error:
    raise ImportError("scikit-build-core is missing; use the environment of environment.yml") from error

__all__ = ["build_sdist", "build_wheel"]
