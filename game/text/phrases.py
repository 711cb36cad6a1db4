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
    "NotAtColumnEnd": _("The %(card)s is not at the end of a column."),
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
    "pickedUpRun": _("Picked up the run from the %(card)s to the %(last)s."),
    "putBack": _("Put back."),
    # Translators: A move, said as briefly as can be: one that was just made, or one that can be.
    "toColumn": _("%(card)s to column %(name)s."),
    # Translators: The same, for a run. %(count)s is how many cards lie on the first.
    "runToColumn": _("%(card)s and %(count)s more to column %(name)s."),
    "toCell": _("%(card)s to free cell %(name)s."),
    "toHome": _("%(card)s home."),
    # Translators: Follows a move, and names the card that can now be played. Keep it short.
    "uncovers": _("Uncovers %(card)s."),
    # Translators: %(cards)s is a list of one or two cards that moved by themselves.
    "autoPlayed": _("Went home: %(cards)s."),
    # Translators: %(move)s says where a card went back to, such as "6 of spades to column 1."
    "undone": _("Undone: %(move)s"),
    "wentBack": _("Back at the last position that can be won."),
    "atStart": _("Back at the start."),
    "dealt": _("Deal %(number)s is on the table."),
    "find": _("Type the card: its rank (A, 2–9, T, J, Q, K), then its suit (C, D, H, S)."),
    # Translators: %(count)s is a number.
    "under": _("Cards on top of it: %(count)s."),
    "lateCount": _("That move is made already. To give a count, type it all at once, as in 35v2."),
    # Translators: Said by a screen reader after "No way to win". F8 and Ctrl+Z are keys.
    "wayBack": _("Press F8 to go back, or Ctrl+Z to undo."),
    # Hints
    "hintCost": _(
        # Translators: "Hint" is the name of the button. Ranked: compared with the day's other
        # players.
        "With a hint, a win is not ranked and earns half points in groups. "
        "Press Hint again to see it."
    ),
    "hintHome": _("Move the %(card)s home from column %(name)s."),
    "hintHomeFromCell": _("Move the %(card)s home from free cell %(name)s."),
    "hintCell": _("Move the %(card)s from column %(name)s to a free cell."),
    "hintCellFromCell": _("Move the %(card)s to a free cell."),
    "hintOnto": _(
        "Move the %(card)s from column %(name)s onto the %(onto)s, in column %(column)s."
    ),
    "hintOntoFromCell": _(
        "Move the %(card)s from free cell %(name)s onto the %(onto)s, in column %(column)s."
    ),
    "hintOntoRun": _(
        # Translators: %(card)s and %(last)s are the first and the last card of a run.
        "Move the run in column %(name)s, from the %(card)s to the %(last)s, "
        "onto the %(onto)s, in column %(column)s."
    ),
    "hintEmpty": _("Move the %(card)s from column %(name)s to column %(column)s, which is empty."),
    "hintEmptyFromCell": _(
        "Move the %(card)s from free cell %(name)s to column %(column)s, which is empty."
    ),
    "hintEmptyRun": _(
        "Move the run in column %(name)s, from the %(card)s to the %(last)s, "
        "into column %(column)s, which is empty."
    ),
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
    "notDaily": _(
        "The server does not offer this daily deal now, so it counts as an ordinary game."
    ),
    "noCookies": _("Cookies are blocked, so this game can’t be saved."),
    "copied": _("Copied. Paste it to a friend."),
    "shareDeal": _("Can you win this FreeCell deal?"),
}

# An ordinary table is spared these. See `game.text.training`.
TRAINING = {
    # Translators: A way to play with no undo and no hints, in which wins in a row are counted.
    "strict": _("Strict play"),
    # Translators: Friends play the same deal at the same time, and the fastest wins.
    "race": _("Race"),
    "NotInARace": _("A race has no hints and no restart. You can undo."),
    "finishRace": _("Win this deal or give it up first."),
    "noRivals": _("Nobody else is in this race."),
    # Translators: Said to a player at the table, who is about to be taken to a new race.
    "rematch": _("A rematch is starting. This game is kept."),
    "notInLesson": _("The %(card)s is not in this lesson."),
    "canWin": _("The game can still be won."),
    "cannotWin": _("This position can’t be won."),
    "undecided": _("This position is too hard to decide."),
    "NotInStrictPlay": _("Strict play has no undo, no hints and no restart."),
    "finishFirst": _("The next deal comes once this one is won or given up."),
    "noSolver": _("This browser can’t run the solver, which judges each move."),
    "todaysPuzzle": _("Today’s puzzle"),
    # Translators: A player's level at puzzles, from 1 to 15.
    "level": _("Level %(level)s"),
    "levelUp": _("You go up to level %(level)s."),
    "levelDown": _("You go down to level %(level)s."),
    # Translators: A puzzle was solved with no wrong move and no help.
    "firstTry": _("Solved at the first try."),
    # Translators: A puzzle must be won in a given number of moves.
    "tooSlow": _("That move does not win in time. It is taken back."),
    # Translators: "Hint" is the name of the button. A miss is a failed try at a puzzle or a drill.
    "helpCost": _("Help counts as a miss. Press Hint again to see it."),
    "sharePuzzle": _("Can you solve this FreeCell puzzle?"),
    # Translators: A small hint, which names the card but not where it goes.
    "nudge": _("Move the %(card)s."),
    # Translators: Said to a blind player. %(hint)s is the word that they type for a hint.
    "typeHint": _("Type “%(hint)s” to hear which card, and again for the solution."),
    "wellPlayed": _("Well played!"),
    "drillTask": _("Here you lost deal %(number)s. Find a move that still wins."),
    "stillWins": _("That move still wins, but the danger is not over. Go on."),
    "loses": _("That move loses the game. It is taken back."),
    "unproved": _("That move is too hard to decide, so it is taken back. Try another."),
    "outOfDanger": _("No move can lose now."),
    "heldOut": _("You kept the win for eight moves."),
    # Translators: A drill is a position from one of the player's own games, played as an exercise.
    "comesBack": _("This drill will come back tomorrow."),
}
