//! Every figure here is quoted from the Digits view, and the browser test checks what is claimed of them.

use super::*;
use crate::page::digits::InspectorTab;

pub const LESSON: Lesson = Lesson {
    name: "repair",
    title: "Repairing a digit network",
    summary: "Read a network for handwritten digits as a circuit, find the gate that memorised, and replace it.",
    place: "digits",
    steps: &[overfit, culprit, splice, cost],
};

const HEADLINE: &str = ".digits p.headline";

fn overfit(_: &AnalysisCache) -> StepResult {
    let text = "This network tells high digits from low ones, and it too is a circuit, whose atoms are now weighted sums \
                of pixels. {quote}";
    Ok(LessonScene::elsewhere(&[ShowMemorisedGate], text).quoting(HEADLINE).outlining(HEADLINE))
}

fn culprit(_: &AnalysisCache) -> StepResult {
    let commands = &[ShowMemorisedGate, ShowTab(InspectorTab::Gate)];
    let text = "A gate is a classifier in its own right, so we can test each one, digit by digit, and this one stands \
                out. {quote}";
    Ok(LessonScene::elsewhere(commands, text).quoting(".digits .charge").outlining(".digits .card.chosen"))
}

fn splice(_: &AnalysisCache) -> StepResult {
    let commands = &[ShowMemorisedOrRepairedGate, RepairMemorisedGate];
    let text = "So we train a small second network, a prosthetic, for that gate's job alone, and splice it in where the \
                gate was. {quote}";
    Ok(LessonScene::elsewhere(commands, text).quoting(HEADLINE).outlining(HEADLINE))
}

fn cost(_: &AnalysisCache) -> StepResult {
    let commands = &[ShowMemorisedOrRepairedGate, RepairMemorisedGate, ShowTab(InspectorTab::Repair)];
    let text = "The validation images helped to choose the repair, so the fair judge is the test set, which had no say. \
                {quote} Read the table to see which digits gained, and which paid for it.";
    Ok(LessonScene::elsewhere(commands, text).quoting(".digits .tested").outlining(".digits .change"))
}
