//! What is wrong with an input, in French.

use hence::read::Fault;
use hence::{Lang, Puzzle};
use serde_json::json;

use crate::LINE;
use crate::support::{command, hence, run};

#[test]
fn causes_and_their_parts_are_french() {
    let cage = json!({"size": 4, "cages": [{"cells": "r1c1 r1c2", "sum": 9}]});
    for (text, cause) in [
        (LINE[1..].to_owned(), "1: 80 cases trouvées au lieu de 81"),
        (LINE.replacen('.', "8", 1), "1:2: 8 deux fois dans la ligne 1 : L1C1 et L1C2"),
        (
            json!([{"givens": LINE}, cage]).to_string(),
            "1: grille 2 : `cages`, élément 1 : la cage en L1C1 : sa somme est 9, et 2 cases permettent de 3 à 7",
        ),
        ("{\"givens\": 3,,}".to_owned(), "1:14: JSON incorrect : `,` n'est pas à sa place"),
        (
            "rows\n1 1\ncolumns\n1\n1".to_owned(),
            "2: ligne 1 : l'indice `1 1` demande 3 cases avec ses séparateurs, et la largeur est de 2",
        ),
        (
            "# 4\\ 60\\\n\\3 . .\n\\7 . .".to_owned(),
            "1:6: somme verticale 60 en L1C3 : 2 cases permettent de 3 à 17",
        ),
    ] {
        let error = text.parse::<Puzzle>().unwrap_err();
        assert_eq!(error.message(Lang::Fr), format!("<text>:{cause}"));
        assert_eq!(error.message(Lang::En), error.to_string());
    }
}

#[test]
fn a_fault_is_still_its_public_fields() {
    let mut fault = LINE[1..].parse::<Puzzle>().unwrap_err().fault().clone();
    (fault.line, fault.kind) = (None, None);
    assert_eq!(fault, Fault::new("80 cells found, 81 expected"));
    fault.cause += " in my file";
    assert_eq!(fault.cause_in(Lang::Fr), "80 cells found, 81 expected in my file");
}

#[test]
fn the_command_follows_the_language() {
    let (short, cause) = (&LINE[1..], "<argument>:1: 80 cases trouvées au lieu de 81");
    for args in [&["solve"][..], &["rate", "--format", "csv"], &["convert", "--to", "sdk"]] {
        let ran = hence(&[args, &["--lang", "fr", short]].concat());
        assert_eq!((ran.status, ran.stderr), (2, format!("erreur : {cause}\n")), "{args:?}");
    }
    assert_eq!(
        hence(&["solve", "--lang", "fr", "--format", "json", short]).json()[0]["error"],
        cause
    );
    let local =
        run(command(&["solve", "--format", "json", short]).env("LC_ALL", "fr_FR.UTF-8"), b"");
    assert!(local.stderr.contains(cause) && local.stdout.contains("80 cells found"), "{local:?}");
    assert!(hence(&["solve", "--lang", "fr", "lost.sdk"]).stderr.contains("n'existe pas"));
    let line = hence(&["line", "--lang", "fr", "2", "?o?"]);
    assert!(line.status == 2 && line.stderr.starts_with("erreur : <cells>: la case 2"), "{line:?}");
}
