import sys

from longhand.cli import main

sys.exit(main())
