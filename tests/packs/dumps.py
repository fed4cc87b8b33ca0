"""Writes MediaWiki dumps. The little encyclopedia here is model-written."""

from xml.sax.saxutils import escape, quoteattr

HEAD = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><sitename>Wikipedia</sitename>'
    "<base>https://simple.wikipedia.org/wiki/Main_Page</base></siteinfo>\n"
)


def page(title, text, namespace=0):
    target = text.removeprefix("#REDIRECT [[").removesuffix("]]")
    redirect = f"<redirect title={quoteattr(target)}/>" if text.startswith("#REDIRECT") else ""
    revision = f"<revision><text>{escape(text)}</text></revision>"
    return f"<page><title>{escape(title)}</title><ns>{namespace}</ns>{redirect}{revision}</page>\n"


def write_dump(path, pages):
    with path.open("w", encoding="utf-8") as file:
        file.write(HEAD)
        file.writelines(page(*each) for each in pages)
        file.write("</mediawiki>\n")
    return path


ENCYCLOPEDIA = {
    "Cloud": "A '''cloud''' is a mass of water drops floating in the sky. Dark clouds bring rain and snow.",
    "Cloud (disambiguation)": """A '''[[cloud]]''' is water in the sky. It may also mean:
* [[Cloud computing]], using computers over the Internet
* [[Cloud (film)|''Cloud'' (film)]], a 2024 film
* "Cloud", a song on the album ''[[Weather Songs]]''
{{disambiguation}}""",
    "Cloud computing": """{{Infobox|name=[[Nothing|cloud]]}}[[File:Racks.png|thumb|A [[Nothing|cloud]]]]
'''Cloud computing''' (or '''the cloud''') is a kind of online computer service that stores data on remote \
servers.<ref>{{cite web|title=Clouds}}</ref> Users reach the cloud through a web browser or an app.
== Uses ==
Companies move their software to the cloud to save money on hardware. A private cloud serves one company.""",
    "The cloud": "#REDIRECT [[Cloud (computing)]]",
    "Cloud (computing)": "#REDIRECT [[Cloud computing]]",
    "Loop one": "#REDIRECT [[Loop two]]",
    "Loop two": "#REDIRECT [[Loop one]]",
    "Backup": """A '''backup''' is a copy of files. Many people upload their photos and files to the \
[[The cloud|cloud]]. Data stored in the [[cloud computing|cloud]] can be downloaded on any phone or laptop. \
The program syncs documents with the [[Cloud_(computing)|cloud]] over the Internet. Hackers stole passwords \
from a server in the [[The cloud|cloud]]. This [[Loop one|cloud]] leads nowhere at all.""",
    "Weather": """'''Weather''' is what happens in the sky. Thunder comes from tall [[cloud]]s in summer. \
A thick [[cloud]] can hide the sun for days. The wind blows [[cloud]]s over the mountains.""",
    "Tablet": """'''Tablet''' may mean:
* [[Tablet computer]], a flat mobile computer
* [[Tablet (pharmacy)]], a dose of medicine in the form of a small pellet
{{disambig}}""",
    "Tablet computer": """A '''tablet computer''', or '''tablet''', is a thin, flat mobile computer with a \
touch screen. People use tablets to watch videos, play games and read email. A tablet has a battery, a \
camera and wireless Internet. Most tablets run apps from an online store.""",
    "Laptop": """A '''laptop''' is a computer that folds. Unlike a [[Tablet computer|tablet]], it has a \
keyboard. Schools give each pupil a [[Tablet computer|tablet]] or a laptop to download homework. You can \
charge a [[Tablet computer|tablet]] with the same cable as a phone.""",
    "Aspirin": """'''Aspirin''' is a drug. Doctors give one [[Tablet (pharmacy)|tablet]] a day for the \
heart. Each [[Tablet (pharmacy)|tablet]] is swallowed with water to ease pain and fever.""",
    "Container (computing)": """A '''container''' is a sealed software package that runs on a server. \
Programmers put an app and its code into a container. Each container shares the operating system of the \
server. Developers deploy containers to a cluster of computers. A container starts faster than a virtual \
machine. The software in one container cannot read the files of another.""",
    "Vlog": """A '''vlog''' is an online video diary. Many vlogs are filmed at home with a phone. \
People watch a vlog to follow someone's life.""",
    "Python (programming language)": """'''Python''' is a popular programming language. Programmers write \
code in Python for websites and data science. A program in Python runs on most computers. Many schools \
teach Python to beginners who want to write software.""",
}
