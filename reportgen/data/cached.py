"""A `cached_property` that two threads can work out at once, each for its own object.

In Python 3.11 all the objects of a class share one lock, so that only one column at a time would be
read or parsed. Later versions have no lock.
"""

import functools
import sys
from typing import TYPE_CHECKING

__all__ = ["cached_property"]

if TYPE_CHECKING or sys.version_info >= (3, 12):
    from functools import cached_property
else:

    class cached_property(functools.cached_property):
        def __get__(self, instance, owner=None):
            if instance is None:
                return self
            value = vars(instance)[self.attrname] = self.func(instance)
            return value
