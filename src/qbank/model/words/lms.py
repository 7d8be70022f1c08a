"""Words printed in Moodle and Anki alone: English, German, French, Spanish, Norwegian."""

WORDS: dict[str, tuple[str, str, str, str, str]] = {
    "judge_statement": (
        "True or false?",
        "Wahr oder falsch?",
        "Vrai ou faux ?",
        "¿Verdadero o falso?",
        "Sant eller usant?",
    ),
    "card_choose_all": (
        "Name all that apply.",
        "Nennen Sie alle zutreffenden Antworten.",
        "Donnez toutes les bonnes réponses.",
        "Indique todas las respuestas correctas.",
        "Oppgi alle som stemmer.",
    ),
    "card_match": (
        "Give a letter for each.",
        "Ordnen Sie jeweils einen Buchstaben zu.",
        "Associez une lettre à chaque élément.",
        "Asigne una letra a cada elemento.",
        "Oppgi en bokstav for hver.",
    ),
    "card_order": (
        "Put these in order.",
        "Bringen Sie diese in die richtige Reihenfolge.",
        "Remettez ces éléments dans l’ordre.",
        "Ordene estos elementos.",
        "Sett disse i riktig rekkefølge.",
    ),
    "answer_unit": ("Unit", "Einheit", "Unité", "Unidad", "Enhet"),
    "type_decimal": (
        "Type a decimal number, not a fraction.",
        "Geben Sie eine Dezimalzahl ein, keinen Bruch.",
        "Saisissez un nombre décimal, pas une fraction.",
        "Escriba un número decimal, no una fracción.",
        "Skriv et desimaltall, ikke en brøk.",
    ),
    "category_secret": ("secret", "geheim", "secret", "secreto", "hemmelig"),
    "category_exams": ("exams", "Prüfungen", "examens", "exámenes", "eksamener"),
    "category_parts": ("parts", "Teilaufgaben", "parties", "apartados", "deler"),
    "category_numbers": (
        "random numbers",
        "Zufallszahlen",
        "nombres aléatoires",
        "números aleatorios",
        "tilfeldige tall",
    ),
    "set_mark": (
        "set the mark to {mark}",
        "Punkte auf {mark} setzen",
        "régler la note sur {mark}",
        "fijar la puntuación en {mark}",
        "sett poeng til {mark}",
    ),
}
