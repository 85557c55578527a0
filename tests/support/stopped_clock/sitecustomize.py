"""With this folder on PYTHONPATH, a process's time is the modification time of CLOCK_FILE."""

import os
import time

time.time = lambda: os.stat(os.environ["CLOCK_FILE"]).st_mtime
