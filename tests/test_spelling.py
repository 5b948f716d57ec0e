import pytest
from hypothesis import given
from hypothesis import strategies as st

from unanimo_ai import match


def pairs(text):
    return [tuple(pair.strip().split("/")) for pair in text.replace("\n", ";").split(";") if pair.strip()]


FRENCH_SAME = pairs("""
Forêt/foret; maïs/mais; thé/the; cœur/coeur; garçon/garcon; éléphant/élèphant; Noël/NOEL; pâte/pate; pâté/pate; île/ile
porte-monnaie/portemonnaie; arc-en-ciel/arc en ciel; week-end/weekend; T.G.V./tgv
aujourd'hui/aujourdhui; l’eau/eau; leau/l'eau
de la confiture/confiture; du pain/pain; des frites/frite; un chat/les chats; mes clés/clé; clé/clef; sept nains/7 nains
œil/yeux; travail/travaux; bijou/bijoux; tuyau/tuyaux; cheveu/cheveux
journal/journaux; gâteau/gâteaux; ciel/cieux; pneu/pneus
monsieur/messieurs; bonhomme de neige/bonshommes de neige; chou-fleur/choux-fleurs
arc-en-ciel/arcs-en-ciel; mal de tête/maux de tête
grand-mère/grands-mères; tarte aux pommes/tarte à la pomme
ver de terre/vers de terre; regarder un film/regarder des films
hippopotame/ipopotame; pharmacie/farmacie; camembert/camenbert; dinosaure/dinausore
éléphant/éléfan; oignon/ognon; bateau/bato
rhinocéros/rinocéros; chien/chein; baguette/bagette; emmental/emental
mozzarella/mozarela; chocolat/chocola; ordinateur/ordinatuer
crocodile/crocodille; spaghetti/spagetti; accueil/acceuil; langage/language
oiseau/oizo; kangourou/kangouroo; girafe/jiraffe; chevaux/chevals
pomme de terre/pomme de tere; ver de terre/verre de terre; Saint-Nectaire/st nectaire
Mbappé/Mbapé; giraffe/girrafe; chauve-souris/chauvesouri
""")
FRENCH_DIFFERENT = pairs("""
pêche/péché; côte/côté; pâte/pâté; pates/pâté; mois/moi; cours/cour
Paris/pari; poids/pois; prix/pris; toux/tous; fois/foi; été/être
ver/verre; mer/mère; pain/pin; cousin/coussin; désert/dessert; poule/boule
loutre/poutre; Iran/Irak; Lyon/lion; balade/ballade; chat/chatte
larme/l'arme; laine/l'aine; lavoir/voir; lame/âme; dé à coudre/coudre; 007/7
1998/1999; 1.5/15; C++/C#; vitamine A/vitamine C; 🍕/🍔
tigr/tige; cordiste/nordiste; ammonite/amanite; Autriche/autruche
Slovaquie/Slovénie; Zambie/Gambie; Louis XIV/Louis XVI; vélo/bicyclette
""")
ENGLISH_SAME = pairs("""
mouse/mice; goose/geese; child/children; knife/knives; wolf/wolves
leaf/leaves; cherry/cherries; cookie/cookies; box/boxes; bus/buses
potato/potatoes; shoe/shoes; horse/horses; cactus/cacti; woman/women
fireman/firemen; tooth/teeth; mother-in-law/mothers in law; glass/glasses
the beach/beach; an apple/apples; to run/run; McDonald's/mcdonalds
ice cream/icecream; café/cafe; guinea_pig/Guinea pig; colour/color
rock 'n' roll/rock and roll; salt & pepper/salt and pepper; elephant/elefant
broccoli/brocoli; zucchini/zuchini; receive/recieve
giraffe/girafe; alligator/aligator; cheetah/cheatah; raccoon/racoon
tomato/tomatoe; chipmunk/chipmonk; rhinoceros/rinoserus; scissors/sissors
""")
ENGLISH_DIFFERENT = pairs("""
news/new; princess/prince; Mars/mar; lens/len; desert/dessert; bear/beer
bear/bare; horse/house; moose/mouse; flour/flower; toe/to
Austria/Australia; Louis/Louise; apple/pineapple; ant/aunt; acorn/a corn
cat/car; pants/pant leg; couch/sofa; Iran/Iraq; diary/dairy
""")


@pytest.mark.parametrize(
    ("lang", "a", "b", "same"),
    [
        (lang, a, b, same)
        for lang, found, same in [
            ("fr", FRENCH_SAME, True),
            ("fr", FRENCH_DIFFERENT, False),
            ("en", ENGLISH_SAME, True),
            ("en", ENGLISH_DIFFERENT, False),
        ]
        for a, b in found
    ],
)
def test_spelling_never_decides(lang, a, b, same):
    assert match(a, b, lang=lang, rule="famille").same is same
    assert match(b, a, lang=lang, rule="famille").same is same


def test_a_missing_accent_that_leaves_another_common_word_is_put_to_the_table():
    verdict = match("marche", "marché", rule="famille")
    assert not verdict.same
    assert verdict.doubtful


def test_the_theme_or_capitals_settle_a_missing_accent():
    assert match("marche", "marché", theme="Où faire ses courses", rule="famille").same
    assert match("MARCHE", "marché", rule="famille").same


@given(st.text(min_size=1, max_size=12), st.text(min_size=1, max_size=12))
def test_any_text_is_itself_and_compares_both_ways(fr, a, b):
    assert fr.speller.compare(a, a)
    assert fr.speller.compare(a, b) == fr.speller.compare(b, a)
