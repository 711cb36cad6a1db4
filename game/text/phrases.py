"""The sentences that `words.say` and the table's script know by a key."""

from django.utils.translation import gettext_noop as _

PHRASES = {
    # Names
    # Translators: The title of a game. A deal is one numbered shuffle of the cards.
    "deal": _("Deal %(number)s"),
    "daily": _("Daily deal, %(date)s"),
    "practice": _("Practice"),
    # Translators: A button that plays the deal with the next number.
    "next": _("Next: deal %(number)s"),
    "skipped": _("Deal %(number)s can’t be won, so it is skipped."),
    "card": "%(card)s",
    "column": _("Column %(name)s"),
    # Translators: The four free cells are named A, B, C and D in every language.
    "cell": _("Free cell %(name)s"),
    # Translators: A card's name and place, as a screen reader says them.
    "inColumn": _("%(card)s, column %(name)s"),
    "covered": _("%(card)s, column %(name)s, covered"),
    "inCell": _("%(card)s, free cell %(name)s"),
    # Translators: "Home" means the foundations, where the suits are built up.
    "atHome": _("%(card)s, home"),
    # Translators: %(place)s is "Column 3", "Free cell A" or "Clubs foundation".
    "empty": _("%(place)s: empty"),
    "holds": _("%(place)s: %(cards)s"),
    "foundation0": _("Clubs foundation"),
    "foundation1": _("Diamonds foundation"),
    "foundation2": _("Hearts foundation"),
    "foundation3": _("Spades foundation"),
    # Refusals, by the engine's names for them
    "NoSuchCell": _("This game does not have that free cell."),
    "StaysHome": _("A card that is home stays there."),
    "SamePile": _("The card is already there."),
    "NothingThere": _("There is no card there."),
    "NotARun": _("That card is covered. Only a run in alternating colours moves together."),
    "OneCardOnly": _("Only one card at a time can go there."),
    "CellTaken": _("That free cell is taken."),
    "NotNextHome": _("The %(card)s can’t go home yet."),
    "DoesNotFit": _(
        "The %(card)s can’t go on the %(onto)s. It needs a card one higher, of the other colour."
    ),
    "NothingToUndo": _("There is nothing to undo."),
    "NothingToRedo": _("There is nothing to redo."),
    "GameOver": _("This game is over."),
    "Nowhere": _("The %(card)s has nowhere to go."),
    # What a screen reader says as the game goes on
    "pickedUp": _("Picked up the %(card)s."),
    "putBack": _("Put back."),
    "toColumn": _("Moved the %(card)s to column %(name)s."),
    "runToColumn": _("Moved the %(card)s and the cards on it to column %(name)s."),
    "toCell": _("Moved the %(card)s to free cell %(name)s."),
    "toHome": _("Moved the %(card)s home."),
    # Translators: %(cards)s is a list of one or more cards that moved by themselves.
    "autoPlayed": _("Went home: %(cards)s."),
    "undone": _("Undone: the %(card)s is back."),
    "wentBack": _("Back at the last position that can be won."),
    "atStart": _("Back at the start."),
    "dealt": _("Deal %(number)s is on the table."),
    "find": _("Type the card: its rank (A, 2–9, T, J, Q, K), then its suit (C, D, H, S)."),
    # Translators: %(count)s is a number.
    "under": _("Cards on top of it: %(count)s."),
    "tapPicks": _("A tap now picks a card up, and a second tap puts it down."),
    # Hints
    "hintCost": _(
        # Translators: "Hint" is the name of the button. Ranked: compared with the day's other
        # players.
        "With a hint, a win is not ranked and earns half points in groups. "
        "Press Hint again to see it."
    ),
    "hintHome": _("Move the %(card)s home."),
    "hintCell": _("Move the %(card)s to a free cell."),
    "hintOnto": _("Move the %(card)s onto the %(onto)s, in column %(column)s."),
    "hintEmpty": _("Move the %(card)s to column %(column)s, which is empty."),
    # Translators: Follows a hint, and says why. The card lies under others, and is dug out.
    "aim-reach": _("The aim is to reach the %(card)s."),
    "aim-empty": _("The aim is to empty column %(column)s."),
    # Translators: Follows a hint. Room is empty cells and columns. The card heads the run.
    "aim-room": _("The aim is to make room for the run from the %(card)s."),
    # Translators: Follows a hint. This card will be put on the one that the hint moves.
    "aim-place": _("The aim is to make a place for the %(card)s."),
    "aim-cell": _("The aim is to free a cell for the %(card)s."),
    "tooHard": _("This position is too hard to decide, so there is no hint."),
    # Notices
    "thinking": _("Thinking…"),
    "showing": _("Showing the way. Tap or press a key to take over."),
    "yourTurn": _("Your turn."),
    "hintOffline": _("Hints need a connection."),
    "diverged": _("You played on in another tab or on another device. Here is the game now."),
    "yielded": _("You played on somewhere else, so the moves made here were not kept."),
    "keptApart": _("You also played this game somewhere else. This result is kept too."),
    "bothKept": _("You also played this game somewhere else. Both are kept, but only one counts."),
    "notGivenUp": _("You played on somewhere else, so that game was not given up."),
    "gone": _("The server no longer has that game, so its last moves were not saved."),
    "notDaily": _(
        "The server does not offer this daily deal now, so it counts as an ordinary game."
    ),
    "noCookies": _("Cookies are blocked, so this game can’t be saved."),
    "copied": _("Copied. Paste it to a friend."),
    "shareDeal": _("Can you win this FreeCell deal?"),
}
