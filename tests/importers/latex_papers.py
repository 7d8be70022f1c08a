"""What the tests of LaTeX imports share."""

SOLVED = r"\begin{solution}So.\end{solution}"


def paper(questions, preamble="", before="", after=""):
    return (
        f"\\documentclass{{exam}}\n{preamble}\n\\begin{{document}}\n{before}\n"
        f"\\begin{{questions}}\n{questions}\n\\end{{questions}}\n{after}\n\\end{{document}}\n"
    ).encode()
