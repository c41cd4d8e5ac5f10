"""Sorting the figures in contact into fights."""

from battles.rulesets.passage.figures import PassageBoard, figures, touching


def fights(board: PassageBoard) -> list[list[str]]:
    """As many pairs as can be made. Only then does each figure left over join a fight."""
    ours, theirs = (figures(board, seat) for seat in board.seats)
    meets = {f.id: [foe.id for foe in touching(board, f, theirs)] for f in ours}
    partner: dict[str, str] = {}

    def pair(id: str, tried: list[str]) -> bool:
        for foe in sorted(meets[id], key=lambda foe: foe in partner):
            if foe not in tried:
                tried.append(foe)
                if foe not in partner or pair(partner[foe], tried):
                    partner[foe] = id
                    return True
        return False

    for figure in ours:
        pair(figure.id, [])
    found = [[id, foe] for foe, id in partner.items()]
    paired = [id for fight in found for id in fight]
    meets |= {foe.id: [f.id for f in ours if foe.id in meets[f.id]] for foe in theirs}
    for id, foes in meets.items():
        if foes and id not in paired:
            min((fight for fight in found if set(fight[:2]) & set(foes)), key=len).append(id)
    return found
