# Runs the file that its first argument names, so that an uncaught exception gives status 70.
# It is passed with -c, in a package between single quotes, so it must have none.
def guard() -> None:
    import os
    import sys

    sys.path[:] = filter(None, sys.path)
    import threading

    def crash(error: BaseException) -> None:
        # An interactor whose program has left is not at fault.
        status = 1 if isinstance(error, BrokenPipeError) else 70
        try:
            sys.__excepthook__(type(error), error, error.__traceback__)
            sys.stderr.flush()
        finally:
            os._exit(status)

    def crash_thread(event: "threading.ExceptHookArgs") -> None:
        if event.exc_value is not None and event.exc_type is not SystemExit:
            crash(event.exc_value)

    sys.excepthook = lambda _kind, error, _trace: crash(error)
    threading.excepthook = crash_thread
    del sys.argv[0]
    path = sys.argv[0]
    sys.path.insert(0, os.path.dirname(os.path.realpath(path)))
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec")
    globals()["__file__"] = path
    exec(code, globals())  # noqa: S102


guard()
