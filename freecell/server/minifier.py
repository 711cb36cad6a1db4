"""A program that reads a JSON list of scripts, and writes the list with each one minified.

It runs as a process of its own because the minifier is written in Go. Once loaded, Go keeps
threads and 10 MB of memory, and the server must have no threads when it forks its workers.
"""

import json
import sys


def main() -> None:
    import minify

    minify.config({"js-version": 2021})  # so that it adds no syntax that Safari 15.4 lacks
    scripts = json.load(sys.stdin)
    json.dump([minify.string("text/javascript", script) for script in scripts], sys.stdout)


if __name__ == "__main__":
    try:
        main()
    except (ImportError, OSError, ValueError) as error:  # missing, unloadable, or a syntax error
        sys.exit(str(error))
