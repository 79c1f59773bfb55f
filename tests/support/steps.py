"""A contract, and a way to work on it in steps with a scripted model."""

import pytest

CONTRACT = """\
# Contracte de manteniment

Signat el 3 de març de 2027 entre l'Ajuntament i Jardins Roure, SL.

## 1. Preu

El preu anual és de 24.000 euros.

Es paga en dotze quotes de 2.000 euros.

## 2. Garantia

Jardins Roure, SL diposita 1.200 euros, el 5% del preu.

## 3. Annex

| Zona | Import |
|---|---|
| Parc | 15.000 |
| Plaça | 9.000 |
| Total | 24.000 |
"""
RAISE = "Actualitza el preu de la clàusula 1 a 30.000 euros i tot el que en depengui"
ABOUT_COMMENTS = "Què diuen els comentaris?"


def swap(paragraph_id, find, replace):
    from tests.support.models import uses

    return uses("find_replace", paragraph_id=paragraph_id, find=find, replace=replace)


@pytest.fixture
def contract(model_desk):
    return model_desk(CONTRACT)
