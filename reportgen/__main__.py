import sys

from reportgen.cli import console

sys.exit(console())
