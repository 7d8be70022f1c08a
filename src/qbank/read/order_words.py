"""The words by which a text names an option or a statement by its letter, number or place.

A bank may be written in a language that qbank does not print, so all languages are tried at once.
"""


def _any(words: str) -> str:
    """A pattern for any of these, in which `_` stands for a space."""
    return f"(?i:{'|'.join(words.split()).replace('_', ' ')})"


OPTION = _any(
    r"""options? choices? answers? ans alternati[vfe]\w* distract[oe]\w+ letters?
    antwort\w* optionen auswahl\w* möglichkeit\w* buchstaben? réponses? choix propositions? lettres?
    opci[oó]n(?:es)? respuestas? letras? incisos? opç(?:ão|ões) respostas? alíneas? opzion[ei]
    rispost[ae] scelt[ae] opties? antwoord\w* keuzes? svar\w* valg\w*"""
)
STATEMENT = _any(
    r"""statements? claims? assertions? sentences? items? propositions? aussagen? behauptung\w*
    affirmations? énoncés? afirmaci[oó]n(?:es)? enunciados? afirmaç(?:ão|ões) afirmativas? frases?
    affermazion[ei] stelling\w* bewering\w* uitspra\w+ påst[aå]\w+ utsagn\w*"""
)
PAIR = _any(
    r"pairs? rows? items? match(?:es)? paare? zeilen? paires? par(?:es|ejas?|et)? coppi[ae]"
)
AND = _any("and or nor und oder noch als_auch et ou ni y o e nem né en of og och eller &")
IS = _any(
    r"""is are was were isn't has have does would could can cannot must should might will only
    also alone both ist sind wäre est
    sont es son é são está estão è sono zijn er är"""
)
VERDICT = _any(
    r"""true false right wrong (?:in)?corr[ei]\w+ wahr richtig falsch vraie?s? faux fausses? justes?
    fals[aoei]s? verdade\w+ ver[aoei] errad\w+ cert[ao]s? sbagliat\w+ giust\w+ (?:on)?waar
    (?:on)?juist fout u?sann\w* sant rikti\w+ feil gal[te]? rätt fel falsk\w*"""
)
ORDINAL = _any(
    r"""first second third fourth fifth sixth last final penultimate former latter middle top bottom
    previous preceding earlier next [1-6](?:st|nd|rd|th)
    (?:erst|zweit|dritt|viert|fünft|(?:vor)?letzt|vorig|vorherig|nächst|obig)e(?:re)?[nrs]?
    premi[eè]re?s? seconde?s? (?:deux|trois|quatr|cinqu)ièmes? derni[eè]re?s? précédente?s?
    primer[ao]?s? segund[ao]s? tercer[ao]? cuart[ao] quint[ao] (?:pen)?[uú]ltim[aoei]s? anterior
    primeir[ao]s? terceir[ao] quart[ao] prim[aoei] second[ao] terz[ao] precedent[ei]
    eerste tweede derde vierde vijfde laatste første andre tredje fjerde femte siste forrige
    första andra fjärde sista föregående"""
)
COUNT = _any(
    "two three four beiden zwei drei deux trois dos tres duas dois três due tre twee drie to två"
)
THE = _any("the die der das le la les el las los il de het den det")
ONLY = _any(
    r"""both neither either only just all except but not sowohl weder nur beide seule?s? seulement
    außer sauf excepto salvo exceto tranne behalve unntatt utom
    solo sólo solamente ambas ambos tanto como apenas somente sia entrambe zowel als alleen både
    verken varken bare kun endast bara"""
)
NAMED_BY_LETTER = _any(
    r"""vitamine?s? vitamina plan type typ tipo group gruppe groupe grupo class klasse hepatitis
    point punkt punto matrix set figure fig\. panel table appendix part teil section model grade
    phase protein company firm country player person patient node vertex curve sample drug"""
)
LETTERED_THING = _any("cells? major minor language programs? compiler zellen?")
ALL = _any(
    r"""one two more all none neither both any either nothing alle[sn]? kein\w* nichts beide[sn]?
    tou(?:te)?s aucune? tod[ao]s ningun[ao] amb[ao]s nenhuma? tutt[ei] nessun[ao]? entramb[ei]
    geen allemaal ingen ingenting begge alla allt inget inga båda"""
)
ABOVE = _any(
    r"""above\w* previous preceding foregoing aforementioned obige\w* oben\w* vorherige\w*
    vorstehende\w* dessus précédente?s? anteriore?s? acima precedenti sopra\w* bovenstaande?
    hierboven voorgaande ovenfor ovennevnte ovenstående over ovan\w*"""
)
THESE = _any(
    r"""these them those others? listed given mentioned choices diese\w* davon genannte\w* anderen
    ces celles ceux autres proposée?s ell[ao]s est[ao]s otr[ao]s demás del[ae]s dest[ae]s outr[ao]s
    quest[ei] altr[ei] deze andere disse dem andre dessa andra"""
)
GLUE = _any(
    "of the der von den des de las los das dos as delle dei di le les van av ci one two more than"
)
VERB = (
    r"(?:\w+ly \w+s|holds|fails|works|wins|fits"
    r"|\w+(?:[^\Wsui]s|ed) (?:the|an?|that|it|for|with|from|on|in|at|by|because)"
    r"|\w{3,}t (?:der|die|das|den|de|het|[A-ZÄÖÜ]\w+)|stimmt"
    r"|\w{3,}[aedt] (?:le|la|les|el|il)|ver\w+t"
    r"|confuses|forgets|ignores|overlooks|assumes|confond|oublie|confunde|olvida|forveksler|glemmer)"
)
