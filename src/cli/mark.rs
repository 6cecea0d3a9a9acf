//! `sigma-zero mark`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{CommandError, print_bytes, print_json, read_file};
use crate::base::job::finish;
use crate::base::text::grouped;
use crate::page::lessons::{AnswerWall, HandIn, Lesson, WallRow, built_in, text_of};

#[derive(clap::Args)]
pub struct MarkOptions {
    /// Your copy of the lesson's file, or the name of one of the page's challenges: ring, xor, moons or hand
    lesson: PathBuf,
    /// Any text that holds the links that were handed in, such as a chat log or a form's export
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Print a table for a spreadsheet, in the place of JSON
    #[arg(long)]
    csv: bool,
}

fn text_in(path: &Path) -> Result<String, CommandError> {
    Ok(text_of(&read_file(path).map_err(|cause| format!("{}: {cause}", path.display()))?))
}

pub fn run(options: &MarkOptions) -> Result<(), CommandError> {
    let path = &options.lesson;
    let challenges = match path.to_str().and_then(built_in).filter(|_| !path.is_file()) {
        Some(lesson) => lesson.challenges(),
        None => Lesson::read(&text_in(path)?).map_err(|cause| format!("{}: {cause}", path.display()))?.challenges(),
    };
    if challenges.is_empty() {
        return Err(format!("{}: this lesson has no challenge to mark", path.display()).into());
    }
    let mut hand_ins = Vec::new();
    for file in &options.files {
        AnswerWall::gather(&mut hand_ins, HandIn::all_in(&text_in(file)?)).ok_or_else(|| {
            format!("there are over {} hand-ins, which is the limit", grouped(AnswerWall::MOST_HAND_INS))
        })?;
    }
    if hand_ins.is_empty() {
        return Err("no link from Hand in was found in the files. A spreadsheet must be saved as CSV".into());
    }

    let mut wall = AnswerWall::default();
    wall.show(challenges, &hand_ins);
    let requests = wall.unmarked();
    let marks: Vec<_> = requests.par_iter().map(|request| finish(request.answer())).collect();
    requests.iter().zip(marks).for_each(|(request, mark)| wall.keep(request, mark));
    if options.csv {
        return print_bytes(wall.csv().as_bytes());
    }
    #[derive(serde::Serialize)]
    struct MarkReport<Row> {
        format: &'static str,
        version: u32,
        hand_ins: Vec<Row>,
    }
    print_json(&MarkReport {
        format: "sigma-zero-marks",
        version: 1,
        hand_ins: wall.rows().into_iter().map(WallRow::printed).collect(),
    })
}
