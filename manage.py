#!/usr/bin/env python
"""Sourcefold's command line in a checkout; an install calls it `sourcefold`."""

from config.cli import main

if __name__ == "__main__":
    main()
