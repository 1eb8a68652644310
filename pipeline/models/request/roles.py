"""Messages rearranged for chat templates that are strict about roles."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from wearbench.pipeline.models.base import Message


def by_role(messages: Sequence[Message]) -> list[tuple[str, list[Message]]]:
    """Adjacent messages grouped by role, since many templates insist that roles alternate."""
    return [(role, list(group)) for role, group in groupby(messages, key=lambda message: message.role)]


def without_system_role(messages: Sequence[Message]) -> list[Message]:
    """The same messages with the system prompt as the user's first words."""
    return [replace(message, role="user") if message.role == "system" else message for message in messages]
