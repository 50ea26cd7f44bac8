//! Describes rules, from their own declarations: as a table, a page, JSON and a catalogue.

use std::sync::LazyLock;

use serde_json::json;

use crate::puzzle::Scene;
use crate::read::FamilyPlugin;
use crate::rule::Rule;
use crate::{Lang, Narrator, Puzzle, Solver, say};

/// The families that have some shape on which a rule runs.
pub(super) fn families(rule: &Rule) -> Vec<&'static str> {
    static SAMPLES: LazyLock<Vec<Puzzle>> =
        LazyLock::new(|| FamilyPlugin::all().iter().flat_map(|family| family.samples(0)).collect());
    let mut kinds: Vec<_> =
        SAMPLES.iter().filter(|s| rule.suits(s.graph())).map(Puzzle::kind).collect();
    kinds.dedup();
    kinds
}

pub(super) fn table(rules: &[&Rule], lang: Lang) -> String {
    let width = rules.iter().map(|rule| rule.name().len()).max().unwrap_or(0);
    let titles = rules.iter().map(|rule| rule.title(lang).chars().count()).max().unwrap_or(0);
    let row = |rule: &&Rule| {
        let (name, difficulty, families) =
            (rule.name(), rule.difficulty(), families(rule).join(", "));
        let unique = lang.pick(" (assumes a unique solution)", " (suppose une solution unique)");
        let unique = if rule.assumes_unique() { unique } else { "" };
        let replaces = lang.pick(" (replaces the built-in rule)", " (remplace la règle intégrée)");
        let replaces = if rule.replaces_built_in() { replaces } else { "" };
        format!(
            "{name:width$}  {difficulty:>4.1}  {:titles$}  {families}{unique}{replaces}\n",
            rule.title(lang)
        )
    };
    rules.iter().map(row).collect()
}

pub(super) fn json(rule: &Rule, lang: Lang) -> serde_json::Value {
    let parameters = rule.parameters().iter().map(|p| {
        json!({"name": p.name, "default": p.default, "least": p.range.start(), "most": p.range.end(), "about": p.about})
    });
    json!({
        "name": rule.name(),
        "title": rule.title(lang),
        "difficulty": (f64::from(rule.difficulty()) * 100.0).round() / 100.0,
        "families": families(rule),
        "on": rule.on().map(|kind| kind.to_string()),
        "watches": format!("{:?}", rule.watch()),
        "assumes_unique": rule.assumes_unique(),
        "replaces_built_in": rule.replaces_built_in(),
        "shape": rule.shape(),
        "parameters": parameters.collect::<Vec<_>>(),
        "manual": rule.manual(),
        "example": rule.example(),
        "counter_examples": rule.counter_examples(),
    })
}

/// What a rule declares, one fact to a line.
fn facts(rule: &Rule, lang: Lang) -> Vec<String> {
    let (difficulty, families, shape) =
        (rule.difficulty(), families(rule).join(", "), rule.shape());
    let mut facts = vec![
        say!(
            lang,
            "Difficulty {difficulty:.1}. Serves: {families}.",
            "Difficulté {difficulty:.1}. Sert à : {families}."
        ),
        say!(lang, "Reason: {shape}.", "Raison : {shape}."),
    ];
    if rule.assumes_unique() {
        facts.push(say!(lang, "Assumes a unique solution.", "Suppose une solution unique."));
    }
    for parameter in rule.parameters() {
        let (name, about, default) = (parameter.name, parameter.about, parameter.default);
        let (least, most) = (parameter.range.start(), parameter.range.end());
        facts.push(say!(
            lang,
            "Parameter `{name}`: {about}, from {least} to {most} ({default} by default).",
            "Paramètre `{name}` : {about}, de {least} à {most} ({default} par défaut)."
        ));
    }
    facts
}

/// The rule's example, drawn, and the first step that the rule takes there.
fn example(rule: &'static Rule, narrator: Narrator) -> Option<String> {
    let puzzle: Puzzle = rule.example()?.parse().ok()?;
    let survey = Solver::new(rule.name().parse().ok()?).steps(&puzzle);
    let (grid, step) = (puzzle.grid(), survey.steps.first()?);
    let scene = Scene::new(&puzzle, &grid, narrator.is_colour()).with_candidates().with_step(step);
    Some(scene.draw() + &narrator.step(1, &grid, step))
}

pub(super) fn page(rule: &'static Rule, lang: Lang, narrator: Narrator) -> String {
    let (title, name, manual) = (rule.title(lang), rule.name(), rule.manual());
    let (facts, example) =
        (facts(rule, lang).join("\n"), example(rule, narrator).unwrap_or_default());
    format!("{title} ({name})\n\n{manual}\n\n{facts}\n\n{example}").trim_end().to_owned() + "\n"
}

pub(super) fn markdown(rules: &[&'static Rule]) -> String {
    let mut text =
        "# Rules\n\n`hence rules list --markdown` writes this page from the rules' own files.\n\n"
            .to_owned();
    text += "| Rule | Difficulty | Serves | In French |\n|---|---|---|---|\n";
    for rule in rules {
        let (name, difficulty, families) =
            (rule.name(), rule.difficulty(), families(rule).join(", "));
        text += &format!(
            "| [{name}](#{name}) | {difficulty:.1} | {families} | {} |\n",
            rule.title(Lang::Fr)
        );
    }
    for &rule in rules {
        text += &format!("\n## {}\n\n{}\n\n", rule.name(), rule.manual());
        text.extend(facts(rule, Lang::En).iter().map(|fact| format!("- {fact}\n")));
        text.extend(
            example(rule, Narrator::new(Lang::En))
                .map(|example| format!("\n```text\n{example}```\n")),
        );
    }
    text
}
