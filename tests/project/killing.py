"""Stopping a change dead at one of its writes, as a kill would, without the cost of a process."""

import os
import shutil
from itertools import count
from pathlib import Path
from unittest.mock import patch


class Killed(BaseException):
    pass


def killed_at(step, action):
    """Whether the action got as far as that write. None of its later writes takes place."""
    steps, is_dead = count(), False

    def dying(function):
        def call(*arguments, **options):
            nonlocal is_dead
            # A real kill leaves the lock too, to be taken over once its process has gone.
            if not str(arguments[0]).endswith(".lock"):
                is_dead = is_dead or next(steps) == step
                if is_dead:
                    raise Killed
            return function(*arguments, **options)

        return call

    names = ("replace", "rename", "unlink", "fsync")
    with (
        patch.multiple(os, **{name: dying(getattr(os, name)) for name in names}),
        patch.object(Path, "touch", dying(Path.touch)),
        patch("shutil.copyfile", dying(shutil.copyfile)),
    ):
        try:
            action()
        except Killed:
            return True
    return False
