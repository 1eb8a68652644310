"""A prototype behind its own HTTP API. Name it as --model py:examples/http_prototype.py:ask"""

import base64
import json
import os
from urllib.request import Request, urlopen

import wearbench

URL = os.environ.get("PROTOTYPE_URL", "http://127.0.0.1:8000/ask")


def ask(messages):
    """Change the request and the answer's keys to those of your API. A `reply` of null means silence."""
    chat = [
        {"role": one.role, "text": one.text, "images": [base64.b64encode(jpeg).decode() for jpeg in one.images]}
        for one in messages
    ]
    request = Request(URL, json.dumps({"messages": chat}).encode(), {"Content-Type": "application/json"})
    with urlopen(request, timeout=60) as response:
        answer = json.load(response)
    return wearbench.Reply(answer["reply"], answer.get("calls"), answer.get("usage"), answer.get("version"))
