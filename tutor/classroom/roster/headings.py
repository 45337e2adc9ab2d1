"""The headings that schools put over their columns, and the row that holds them."""

import re
import unicodedata
from functools import lru_cache

from tutor.classroom.roster.model import TOP_ROWS, Row
from tutor.classroom.roster.names import bare_name, looks_like_name

_WHOSE = re.compile(
    r"^(?:(?:student|pupil|child|learner|member|player)(?:['’]?s)?|legal|schuler)[ _-]?"
    r"(?=.*(?:name|first|last))"
    r"| (?:of (?:the )?(?:student|pupil|child)|de l['’]eleve|del? (?:alumn[oa]|estudiante)"
    r"|do aluno|des (?:schulers|kindes)|(?:dell['’])?alunno|leerling|ucznia)$"
)


@lru_cache(maxsize=1024)
def _key(text: str) -> str:
    text = unicodedata.normalize("NFKD", text.casefold())
    text = "".join(each for each in text if not unicodedata.combining(each))
    text = " ".join(re.sub(r"\(.*?\)", "", text).strip(" *:#").split())
    return re.sub(r"[\W_]", "", _WHOSE.sub("", text))


def heading_key(cell: str) -> str:
    """What is left without case, accents and spacing: "Pupil's First_Name" is "firstname"."""
    return _key(cell) if len(cell) <= 60 else ""


def _keys(headings: str) -> tuple[str, ...]:
    return tuple(heading_key(heading.strip()) for heading in headings.split(","))


# Within each kind, an earlier heading is preferred to a later one.
WHOLE = _keys("""
    full name, full names, display name, last first, last name first name, first and last name,
    first name last name, surname forename, surname first name, name and surname, sortable name,
    nom complet, nom prénom, nom et prénom, prénom nom, prénom et nom, vollständiger name,
    name vorname, nachname vorname, vor und nachname, nombre completo, nombre y apellidos,
    nombre y apellido, apellidos y nombre, apellidos y nombres, apellidos nombre, nome completo,
    nome e cognome, cognome e nome, cognome nome, nominativo, volledige naam, imię i nazwisko,
    nazwisko i imię, jméno a příjmení, фио, піб, ονοματεπώνυμο, ad soyad, adı soyadı, 姓名, 氏名
""")
# Alone these mean the whole name. Beside "Vorname" or "Apellidos" they mean its other half.
PLAIN = _keys("""
    name, names, namen, nom, noms, nombre, nombres, nome, nomi, naam, namn, navn, nafn, nimi, név,
    nume, jméno, meno, enw, ainm, isim, όνομα, 名前, 이름
""")
PERSON = _keys("""
    student, students, pupil, pupils, learner, learners, child, children, member, members,
    player, players, participant, participants, élève, élèves, étudiant, schüler, schülerin,
    schüler/in, schüler/innen, alumno, alumna, alumno/a, alumnos, estudiante, aluno, alunos, alunno,
    studente, leerling, leerlingen, elev, oppilas, uczeń, ученик, preferred name, nickname
""")
FIRST = _keys("""
    first name, first names, first, fname, given name, given names, given, forename, forenames,
    christian name, preferred first name, preferred forename, prénom, prénoms, vorname, vornamen,
    rufname, roepnaam, voornaam, nome próprio, primeiro nome, primer nombre, förnamn, fornavn,
    etunimi, imię, imiona, křestní jméno, keresztnév, utónév, prenume, ime, vardas, eesnimi,
    имя, ім'я, ad, adı, enw cyntaf, 名
""")
LAST = _keys("""
    last name, last names, last, lname, surname, surnames, family name, family, second name,
    preferred last name, preferred surname, nom de famille, nachname, familienname, zuname,
    achternaam, familienaam, apellidos, apellido, primer apellido, apellido 1, apellido paterno,
    cognoms, cognome, apelido, apelidos, sobrenome, último nome, efternamn, etternavn, efternavn,
    sukunimi, nazwisko, příjmení, priezvisko, vezetéknév, nume de familie, prezime, priimek,
    pavardė, perekonnanimi, фамилия, прізвище, επώνυμο, soyad, soyadı, cyfenw, sloinne, 姓
""")
SECOND_SURNAME = _keys("segundo apellido, apellido 2, apellido materno")
SURNAME_PREFIX = _keys("tussenvoegsel, tussenvoegsels, voorvoegsel, namenszusatz")
EXTERNAL_ID = _keys("""
    external id, sis user id, sis id, student id, pupil id, learner id, member id, id number,
    student number, student no, pupil number, member number, membership number, membership no,
    admission number, admission no, adno, upn, identifier, sourced id, id, user id, id-nummer,
    schüler id, schülernummer, matrikelnummer, identifiant, numéro d'identification, matricule,
    número de id, matrícula, matricola, codice identificativo, leerlingnummer, elevnummer
""")
ROLE = _keys("role, roles, user type, rolle, rol, ruolo")
SECRET = _keys("password, passwort, mot de passe, contraseña, wachtwoord, pin")
_OTHER = _keys("""
    email, email address, class, form, year, group, section, grade, score, notes, gender, number,
    date of birth, dob, age, house, username, status, klasse, classe, clase, klas, turma,
    klass, klasa
""")
# Headings that are also people's names.
_ALSO_A_NAME = _keys("nimi, nome, ime, meno, név, ad, adı, isim, child, last, given, player, 名")

_NAMES = frozenset(WHOLE + PLAIN + PERSON + FIRST + LAST)
_KNOWN = _NAMES.union(SECOND_SURNAME, SURNAME_PREFIX, EXTERNAL_ID, ROLE, SECRET, _OTHER)


def is_known(heading: str) -> bool:
    return heading_key(heading) in _KNOWN


def header_strength(row: Row) -> tuple[int, int]:
    """How many different headings we know, then how many cells there are."""
    return len(set(map(heading_key, row.filled)) & _KNOWN), len(row.filled)


def find_header(rows: list[Row]) -> Row | None:
    """The row near the top that best reads as headings, one of them over the names."""
    candidates = []
    names_above = 0
    for row in rows[:TOP_ROWS]:
        keys = set(map(heading_key, row.filled)) & _KNOWN
        # One word proves little below a run of names, and less if it could be one of them.
        titles_allowed = 3 if keys.isdisjoint(_ALSO_A_NAME) else 0
        if keys & _NAMES and (len(keys) > 1 or names_above <= titles_allowed):
            candidates.append(row)
        names_above += any(looks_like_name(bare_name(cell)) for cell in row.filled[:3])
    return max(candidates, key=header_strength, default=None)


def choose_header(rows: list[Row], chosen: bool | None) -> Row | None:
    """As `find_header`, but obeys the teacher, and settles for headings with none over names."""
    if chosen is False:
        return None
    if found := find_header(rows):
        return found
    first_wide = next((row for row in rows[:3] if len(row.filled) > 1), rows[0])
    other_headings = set(map(heading_key, first_wide.filled)) & (_KNOWN - _NAMES)
    return first_wide if chosen or (other_headings and len(first_wide.filled) > 1) else None


def is_doubtful_header(header: Row, rows: list[Row]) -> bool:
    """Whether it rests on one word, and it or a row above could be a pupil."""
    keys = set(map(heading_key, header.filled)) & _KNOWN
    above = (cell for row in rows if row.number < header.number for cell in row.filled)
    return len(keys) < 2 and (
        keys.isdisjoint(_NAMES.difference(_ALSO_A_NAME))
        or any(looks_like_name(bare_name(cell)) for cell in above)
    )
