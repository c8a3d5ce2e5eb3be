"""Runs a command in the update that a parent installed, or else in the installed release. The service starts here."""

import os
import sys

from companion.storage.updates import Updates, command_in

if __name__ == "__main__":
    folder = Updates().folder_to_run(counted=sys.argv[1:2] == ["serve"])
    command, environment = command_in(folder, "-m", "companion", *sys.argv[1:])
    os.execve(command[0], command, environment)
