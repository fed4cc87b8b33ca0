"""Words that carry grammar more than meaning."""


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


STOP_WORDS = word_set(
    """
    a about above across after again against all almost along also although always am among an and another
    any anybody anyone anything are around as at be because been before behind being below beside between
    both but by can cannot could did do does doing done down during each either else ever every everybody
    everyone everything few for from further had has have having he her here hers herself him himself his
    how however i if in into is it its itself just least less many may me might mine more most much must my
    myself neither never no nobody none nor not nothing now of off often oh on once one only onto or other
    others ought our ours ourselves out over own quite rather same shall she should since so some somebody
    someone something such than that the their theirs them themselves then there these they this those
    though through thus till to too toward towards under until up upon us very was we were what whatever
    when where whether which while who whom whose why will with within without would yes yet you your yours
    yourself yourselves mr mrs ms dr st 's 'd 'll 'm 're 've ain't aren't can't couldn't didn't doesn't
    don't hadn't hasn't haven't isn't mustn't needn't shan't shouldn't wasn't weren't won't wouldn't
    """
)

# Stop words that the dictionary explains well even where they act as grammar.
QUANTIFIERS = word_set("all any both each every few less many more most much no one other own same some such")

NUMBER_WORDS = word_set(
    """
    zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety hundred thousand
    million billion first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth
    thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth thirtieth fortieth
    fiftieth hundredth thousandth
    """
)
