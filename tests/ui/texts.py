"""Text for the window's tests. Its hard words are hard at B1 whatever the model."""

HARD = "<p>The lugubrious sailor would not relinquish his boat, and so he stood in the mire all day.</p>"
CROWDED = "<p>He was a lugubrious, taciturn, obstreperous, parsimonious and cantankerous curmudgeon.</p>"


def long_chapter(paragraphs=30, name="Part"):
    sentence = "The children walked down to the river, and there they saw a lugubrious man in a small boat."
    return "".join(f"<p>{name} {number}. {sentence} {sentence}</p>" for number in range(paragraphs))
