"""The JSON of a message's controls, against what discord.py would send for the same ones."""

import discord
import pytest
from discord import ui
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core.messages import Message, button, menu, option

BUTTONS = st.fixed_dictionaries(
    {
        "style": st.sampled_from([discord.ButtonStyle(number) for number in range(1, 5)]),
        "row": st.none() | st.integers(0, 4),
        "disabled": st.booleans(),
    }
)
OPTIONS = [option("One", "1"), option("Two", "2", "The second")]
# What Discord takes a menu to have, unless it is told otherwise.
DEFAULTS = {"min_values": 1, "max_values": 1, "disabled": False}


@settings(max_examples=200)
@given(st.lists(st.none() | BUTTONS, min_size=1, max_size=16))
def test_controls_are_written_and_laid_out_as_discord_py_would(kinds):
    view, controls = ui.View(), []
    for number, kind in enumerate(kinds):
        if kind:
            ours, theirs = (
                button("Go", "r", number, **kind),
                ui.Button(label="Go", custom_id=f"r:{number}", **kind),
            )
        else:
            ours = menu("Pick", OPTIONS, "r", number)
            theirs = ui.Select(placeholder="Pick", options=OPTIONS, custom_id=f"r:{number}")
        controls.append(ours)
        try:
            view.add_item(theirs)
        except ValueError:
            with pytest.raises(ValueError, match="no room"):
                Message("Hello", controls).parts(embeds=True)
            return
    [part] = Message("Hello", controls).parts(embeds=True)
    expected = view.to_components()
    for control in (each for row in expected for each in row["components"]):
        # That is for a menu in a form.
        control.pop("required", None)
    for row in part["components"]:
        row["components"] = [DEFAULTS | each if "options" in each else each for each in row["components"]]
    assert part["components"] == expected


def test_only_an_edit_has_null_content():
    """Discord documents null for clearing a message's text, and not for a new message."""
    message = Message(discord.Embed(title="Hello"))
    assert "content" not in message.parts(embeds=True)[0]
    assert message.as_edit(embeds=True)["content"] is None
