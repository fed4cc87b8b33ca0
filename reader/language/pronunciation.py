"""How a word sounds: from the dictionary's ARPAbet to the phonetic alphabet that learners are taught."""

_VOWELS = {
    **{"AA": "ɑː", "AE": "æ", "AH": "ʌ", "AO": "ɔː", "AW": "aʊ", "AY": "aɪ", "EH": "e", "ER": "ɜːr"},
    **{"EY": "eɪ", "IH": "ɪ", "IY": "iː", "OW": "oʊ", "OY": "ɔɪ", "UH": "ʊ", "UW": "uː"},
}
_UNSTRESSED = {"AH0": "ə", "ER0": "ər", "IY0": "i", "UW0": "u"}
_CONSONANTS = {
    **{"CH": "tʃ", "DH": "ð", "G": "ɡ", "HH": "h", "JH": "dʒ"},
    **{"NG": "ŋ", "SH": "ʃ", "TH": "θ", "Y": "j", "ZH": "ʒ"},
}
_STRESS_MARKS = {"0": "", "1": "ˈ", "2": "ˌ"}
_CLUSTERS = (
    "pr br tr dr kr ɡr fr θr ʃr pl bl kl ɡl fl sl tw dw kw ɡw sw pj bj kj ɡj fj vj mj hj "
    "sp st sk sm sn sf spr str skr spl skw spj skj"
)
_OPENING_CLUSTERS = frozenset(_CLUSTERS.split())


def vowel_sounds(arpabet: str) -> list[str]:
    """One for each syllable, such as "AH0"."""
    return [sound for sound in arpabet.split() if sound[-1].isdigit()]


def phonetic(arpabet: str) -> str:
    """American English in the IPA, with a mark before each stressed syllable."""
    has_syllables = len(vowel_sounds(arpabet)) > 1
    written: list[str] = []
    consonants: list[str] = []
    for sound in arpabet.split():
        if not sound[-1].isdigit():
            consonants.append(_CONSONANTS.get(sound, sound.lower()))
            continue
        opening = _opening(consonants) if written else 0
        mark = _STRESS_MARKS[sound[-1]] if has_syllables else ""
        if mark and written and not consonants and written[-1].endswith("r"):
            written[-1], consonants = written[-1][:-1], ["r"]
        vowel = _UNSTRESSED.get(sound) or _VOWELS[sound[:-1]]
        written += [*consonants[:opening], mark, *consonants[opening:], vowel]
        consonants = []
    return "".join(written + consonants)


def _opening(consonants: list[str]) -> int:
    """Where the next syllable starts, among the consonants between two vowels."""
    for start in range(len(consonants) - 1):
        if "".join(consonants[start:]) in _OPENING_CLUSTERS:
            return start
    return len(consonants) - (bool(consonants) and consonants[-1] != "ŋ")
