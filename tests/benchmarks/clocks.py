"""The CPU time of a call, which a busy machine disturbs far less than it does the wall clock."""

import gc
import statistics
import time


def cpu_seconds(work, *arguments):
    started = time.process_time()
    work(*arguments)
    return time.process_time() - started


def median_cpu_seconds(work, repeat=7):
    """Each run starts with the garbage of the last one collected."""
    times = []
    for _ in range(repeat):
        gc.collect()
        times.append(cpu_seconds(work))
    return statistics.median(times)
