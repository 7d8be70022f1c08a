"""Commands of LaTeX and its packages that come down to fewer, simpler ones.

Each has its parameters, as `\\NewDocumentCommand` spells them, and its body. In a formula, a
command that a bank knows is left as it is.
"""

from functools import cache

from qbank.importers.latex.definitions import Definition, specified
from qbank.importers.latex.tokens import tokenise

Table = dict[str, tuple[str, str]]


def _commands(names: str, parameters: str = "", body: str = "") -> Table:
    return dict.fromkeys((f"\\{name}" for name in names.split()), (parameters, body))


def _environments(
    names: str, parameters: str = "", start: str = r"\par{", end: str = r"}\par"
) -> Table:
    starts = {f"\\begin{{{name}}}": (parameters, start) for name in names.split()}
    return starts | {f"\\end{{{name}}}": ("", end) for name in names.split()}


def _renamed(pairs: str) -> Table:
    """`a=b`: the command a is another name for b."""
    names = (pair.split("=") for pair in pairs.split())
    return {f"\\{old}": ("", f"\\{new}") for old, new in names}


def _same_environments(names: str, known: str, parameters: str = "") -> Table:
    return _environments(names, parameters, f"\\begin{{{known}}}", f"\\end{{{known}}}")


_LAYOUT = (
    _commands(
        "noindent indent centering raggedright raggedleft Centering RaggedRight justifying "
        "tiny scriptsize footnotesize small normalsize large Large LARGE huge Huge normalfont "
        "rmfamily sffamily scshape upshape mdseries rm sf sc relax protect selectfont - / @ null "
        "strut empty displaystyle nopagebreak nobreak allowbreak filbreak goodbreak samepage "
        "leavevmode ignorespaces ignorespacesafterend unskip sloppy boldmath unboldmath qedhere "
        "singlespacing onehalfspacing doublespacing makeatletter makeatother ExplSyntaxOn "
        "ExplSyntaxOff global long outer protected FloatBarrier allowdisplaybreaks frenchspacing "
        "phantomsection arraybackslash endhead endfirsthead endfoot endlastfoot raggedcolumns "
        "tableofcontents onecolumn appendix qed hss nolimits maketitle balance flushcolumns "
        "addpoints noaddpoints printanswers noprintanswers droppoints droptotalpoints "
        "dropbonuspoints droptotalbonuspoints noqformat nobonusqformat pointsinmargin "
        "pointsinrightmargin nopointsinmargin nopointsinrightmargin pointsdroppedatright "
        "boxedpoints bracketedpoints marksnotpoints framedsolutions unframedsolutions "
        "shadedsolutions cancelspace nocancelspace headrule footrule runningheadrule "
        "runningfootrule firstpageheadrule firstpagefootrule colorgrids colorfillwithlines "
        "AMCcleardoublepage AMCnobloc AMCdontAnnotate AMCnoCompleteMulti multiSymbole"
    )
    | _commands("pagebreak nolinebreak addlinespace displaybreak", "o")
    | _commands(
        "vphantom thispagestyle pagestyle pagenumbering needspace Needspace enlargethispage index "
        "linespread setstretch fontfamily fontseries fontshape everymath everydisplay hypersetup "
        "geometry newgeometry captionsetup sisetup thanks author typeout selectlanguage qformat "
        "bonusqformat pointformat pointname marginpointname checkboxchar checkedchar "
        "CorrectChoiceEmphasis SolutionEmphasis begingradingrange endgradingrange hqword vqword "
        "hpword vpword htword vtword hsword vsword gradetablestretch cellwidth extrawidth "
        "AMCboxDimensions AMCboxStyle AMCrandomseed AMCassociation AMCaddpagesto AMCnumero "
        "namefield champnom namefielddots setdefaultgroupmode AMCtext noalign arrayrulecolor "
        "setCJKmainfont CJKfamily usemintedstyle nocite",
        "sm",
    )
    | _commands("rowcolor cellcolor lhead chead rhead lfoot cfoot rfoot setminted", "om")
    | _commands("setlength addtolength settowidth fontsize pointpoints setgroupmode", "mm")
    | _commands(
        "header footer firstpageheader firstpagefooter runningheader runningfooter rowcolors "
        "addcontentsline",
        "mmm",
    )
    | _commands("gradetable pointtable bonusgradetable combinedgradetable combinedpointtable", "oo")
    | _commands("partialgradetable multirowgradetable multicolumngradetable", "moo")
    | _commands("AMCcode AMCcodeGridInt AMCcodeH", "omm")
    | _commands("raise lower", "length")
    | _commands("hfill hfil enspace enskip space thinspace nobreakspace", "", " ")
    | _commands("hskip kern", "length", r"\hspace{#1}")
    | _commands("smallskip medskip bigskip vfill vfil columnbreak hrule bigbreak", "", r"\par")
    | _renamed("clearpage=newpage cleardoublepage=newpage eject=newpage break=newline")
    | _renamed("tabularnewline=\\")
    | _commands("toprule midrule bottomrule hdashline", "o", r"\hline")
    | _commands("cline cmidrule hhline Xhline", "od()m", r"\hline")
    | _commands("bgroup begingroup", "", "{")
    | _commands("egroup endgroup", "", "}")
)
_BOXES = (
    _commands(
        "mbox text textrm textsf textsc textup textnormal textmd hbox vbox smash llap "
        "rlap mathrlap mathllap ovalbox Ovalbox shadowbox doublebox detokenize vcenter",
        "m",
        "{#1}",
    )
    | _commands("AtBeginDocument", "m", "#1")
    | _commands("centerline", "m", r"\par{#1}\par")
    | _commands("makebox", "oom", "{#3}")
    | _commands("framebox", "oom", r"\fbox{#3}")
    | _commands("makecell shortstack thead hyperref tcbox marginpar", "om", "{#2}")
    | _commands("parbox", "ooomm", "{#5}")
    | _commands("scalebox raisebox", "moom", "{#4}")
    | _commands("resizebox", "smmm", "{#4}")
    | _commands("fcolorbox", "mmm", "{#3}")
    | _commands("adjustbox foreignlanguage hyperlink hypertarget", "mm", "{#2}")
    | _commands("texorpdfstring", "mm", "{#1}")
    | _commands("subfloat subfigure", "O{}m", "{#2} {#1}")
    | _environments(
        "center flushleft flushright samepage small footnotesize scriptsize large Large framed "
        "shaded coverpages titlepage singlespace doublespace onehalfspace sloppypar landscape "
        "subequations leftbar",
    )
    | _environments("minipage subfigure subtable varwidth", "ooom")
    | _environments("multicols multicols*", "mO{}", r"\par{#2\par")
    | _environments("spacing adjustbox otherlanguage", "m")
    | _environments("adjustwidth addmargin", "omg")
    | _environments("CJK CJK*", "mm")
    | _environments("mdframed tcolorbox", "o")
    | _environments("EnvFullwidth EnvUplevel", "", r"\fullwidth{", "}")
    | _same_environments("figure*", "figure")
    | _environments("wrapfigure", "omom", r"\begin{figure}", r"\end{figure}")
    | _environments("wraptable", "omom", r"\begin{table}", r"\end{table}")
    | _same_environments("table*", "table")
    | _same_environments("tabularx tabular* tabulary", "tabular", "m")
    | _same_environments("longtable", "tabular")
    | _same_environments("quotation verse displayquote", "quote")
    | _same_environments("compactitem itemize* inparaitem", "itemize")
    | _same_environments("compactenum enumerate* inparaenum", "enumerate")
    | _same_environments("compactdesc trivlist", "description")
    | _same_environments("list", "description", "mm")
    | _commands("list", "mm", r"\begin{description}")
    | _commands("trivlist", "", r"\begin{description}")
    | _commands("endlist endtrivlist", "", r"\end{description}")
    | _environments("alltt", "", r"\par{\ttfamily ", r"}\par")
)
_ANSWER_SPACE = (
    _commands("vspace addvspace", "sm", r"\qb@answerspace{lines}{#2}")
    | _commands("vskip", "length", r"\qb@answerspace{lines}{#1}")
    | _commands("fillwithlines fillwithdottedlines", "m", r"\qb@answerspace{lines}{#1}")
    | _commands("makeemptybox", "m", r"\qb@answerspace{box}{#1}")
    | _commands("fillwithgrid", "m", r"\qb@answerspace{grid}{#1}")
)
_FORMULAS = (
    _renamed(
        "mathbbm=mathbb mathds=mathbb Tilde=tilde Bar=bar Hat=hat Vec=vec vv=overrightarrow "
        "eqno=tag leqno=tag varlimsup=limsup varliminf=liminf mathellipsis=dots "
        "textquote=enquote uline=underline ul=underline st=sout "
        "shortintertext=intertext vcentcolon=colon Coloneqq=coloneqq bigtimes=prod"
    )
    | _commands("sfrac nicefrac", "omm", r"\ensuremath{{#2}/{#3}}")
    | _commands("cancelto", "mm", r"\overset{#1}{\cancel{#2}}")
    | _commands("prescript", "mmm", "{}^{#1}_{#2}{#3}")
    | _commands("mathchoice", "mmmm", "{#2}")
    | _commands("pod", "m", r"\;(#1)")
    | _commands("degree", "", r"\ifmmode^\circ\else°\fi")
    | _commands("celsius", "", "\\ifmmode^\\circ\\mathrm{C}\\else°C\\fi")
    | _commands("lparen lgroup", "", "(")
    | _commands("rparen rgroup", "", ")")
    | _commands("lt", "", "<")
    | _commands("gt", "", ">")
    | _commands("iiiint", "", r"\iint\!\!\iint")
    | _commands("textdollar", "", r"\$")
    | _commands("ch", "m", r"\ce{#1}")
    | _same_environments("dmath", "equation", "o")
    | _same_environments("displaymath dmath*", "equation*")
    | _environments("math", "", r"\(", r"\)")
)
# Auto Multiple Choice has French names for its commands too.
_FRENCH = (
    _renamed(
        "bonne=correctchoice mauvaise=wrongchoice bareme=scoring alafin=lastchoices "
        "baremeDefautM=scoringDefaultM baremeDefautS=scoringDefaultS exemplaire=onecopy "
        "melangegroupe=shufflegroup restituegroupe=insertgroup formulaire=AMCform "
        "AMCdebutFormulaire=AMCformBegin"
    )
    | _same_environments("reponses reponseshoriz reponsesperso", "choices")
    | _same_environments("choiceshoriz choicescustom", "choices")
    | _same_environments("questionmultx", "questionmult")
    | _environments("examcopy copieexamen", "o", r"\onecopy{1}{", "}")
)
_DERIVATIVE = (
    r"\IfNoValueTF{#4}{\frac{D\IfValueT{#2}{^{#2}}}{D #3\IfValueT{#2}{^{#2}}}}"
    r"{\IfNoValueTF{#5}{\frac{D\IfValueT{#2}{^{#2}} #3}{D #4\IfValueT{#2}{^{#2}}}}"
    r"{\frac{D^2 #3}{D #4 D #5}}}"
)
_MATRIX = (
    r"\IfValueT{#1}{\pmqty{#1}}\IfValueT{#2}{\bmqty{#2}}"
    r"\IfValueT{#3}{\begin{matrix}#3\end{matrix}}"
)
PACKAGES: dict[str, Table] = {
    "physics": _commands("dv derivative", "somgg", _DERIVATIVE.replace("D", r"\mathrm{d}"))
    | _commands("pdv partialderivative", "somgg", _DERIVATIVE.replace("D", r"\partial "))
    | _commands("dd", "og", r"\,\mathrm{d}\IfValueT{#1}{^{#1}}\IfValueT{#2}{#2}")
    | _commands("abs", "sm", r"\left|#2\right|")
    | _commands("norm", "sm", r"\left\|#2\right\|")
    | _commands("vb", "sm", r"\mathbf{#2}")
    | _commands("va", "sm", r"\vec{\mathbf{#2}}")
    | _commands("vu", "sm", r"\hat{\mathbf{#2}}")
    | _commands("ev expval", "smg", r"\left\langle\IfValueTF{#3}{#3|#2|#3}{#2}\right\rangle")
    | _commands("braket ip", "smg", r"\left\langle#2\middle|\IfValueTF{#3}{#3}{#2}\right\rangle")
    | _commands("mel", "smmm", r"\left\langle#2\middle|#3\middle|#4\right\rangle")
    | _commands("ketbra dyad op", "smg", r"\ket{#2}\bra{\IfValueTF{#3}{#3}{#2}}")
    | _commands("mqty", "d()og", _MATRIX)
    | _commands("pmqty", "m", r"\begin{pmatrix}#1\end{pmatrix}")
    | _commands("bmqty", "m", r"\begin{bmatrix}#1\end{bmatrix}")
    | _commands("qq", "m", r"\quad\text{#1}\quad")
    | _commands("comm", "smm", r"\left[#2,#3\right]")
    | _commands("qty", "g", r"\IfValueT{#1}{\left\{#1\right\}}")
    | _commands("grad", "", r"\nabla")
    | _commands("div", "", r"\nabla\cdot")
    | _commands("curl", "", r"\nabla\times")
    | _commands("laplacian", "", r"\nabla^2")
    | _commands("tr", "", r"\operatorname{tr}")
    | _commands("Tr", "", r"\operatorname{Tr}")
    | _renamed("cross=times vdot=cdot"),
    "units": _commands("unit", "O{}m", r"\ensuremath{#1\,\mathrm{#2}}"),
    "braket": _commands("set Set", "m", r"\{#1\}") | _renamed("Bra=bra Ket=ket Braket=braket"),
    "esdiff": _commands("diff", "O{}mm", r"\frac{\mathrm{d}^{#1}#2}{\mathrm{d}#3^{#1}}"),
    "tasks": _environments("tasks", "od()", r"\begin{enumerate}[a)]", r"\end{enumerate}")
    | _commands("task", "s", r"\item"),
}
"""What these packages add, or give another meaning."""
GENERAL = _LAYOUT | _BOXES | _ANSWER_SPACE | _FORMULAS | _FRENCH


@cache
def compiled(parameters: str, body: str) -> Definition:
    return Definition(body=tuple(tokenise(body)), parameters=specified(parameters) or ())
