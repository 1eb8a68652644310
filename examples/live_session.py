"""Hold an open conversation until the source ends, or Ctrl-C. The source is a URL, or a file to play in real time.

python examples/live_session.py SOURCE OUT [MODEL]
"""

import sys

import wearbench

model = {"model": sys.argv[3]} if sys.argv[3:] else {}
run = wearbench.run_live(None, sys.argv[2], source=sys.argv[1], **model)
for trial in run.trials:
    for exchange in trial.exchanges:
        print(f"{exchange.transcript} -> {exchange.reply}")
