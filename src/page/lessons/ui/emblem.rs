//! An emblem for each lesson and challenge. They are drawings of an idea, and show no result.

use leptos::prelude::*;

/// Paths in a square of side 60: the True area with its boundary, the neurons' lines, and the + and − marks.
type EmblemPaths = (&'static str, &'static str, &'static [[u8; 2]], &'static [[u8; 2]]);

const RING: &str = "M18 19 36 13 48 28 41 46 21 46 13 32z";
const CORNERS: &[[u8; 2]] = &[[7, 8], [52, 9], [53, 53], [8, 52]];

fn emblem(name: &str) -> EmblemPaths {
    match name {
        "ramp" => ("M20-5H42V65H20z", "M0 34H60M0 50H8L31 12 52 48H60", &[[31, 34]], &[[8, 34], [53, 34]]),
        "classes" => ("M30 30 8-5H65V22z", "M30 30 20 60M30 30 0 34M30 30 54 60", &[[42, 13]], &[[13, 20]]),
        "picture" => ("M10 8 23 18H37L50 8 52 36 42 51H18L8 36z", "M18 31h7m10 0h7M27 40h6l-3 4z", &[], &[]),
        "line" => ("M8-5 56 65H65V-5z", "", &[[38, 12], [50, 22], [48, 38]], &[[12, 26], [20, 44], [9, 50]]),
        "bend" => ("M-5 44 20 36 34 14 65 22V-5H-5z", "M14 0 24 60M38 0 21 60", &[[8, 16]], &[[44, 44]]),
        "logic" => ("M-5 18H26L42 34V65H65V-5H-5z", "M26 0V60M0 34H60", &[[12, 8], [52, 12], [52, 48]], &[[14, 48]]),
        "boundary" => (RING, "M0 25 60 5M26 0 60 43M60 0 35 60M0 46H60M0 9 29 60M25 0 2 60", &[[31, 31]], &[]),
        "depth" => (RING, "M10 12 38 5 55 27 46 54 15 54 5 32zM24 25 34 21 40 29 36 39 25 39 21 32z", &[], &[]),
        "noise" => {
            ("M16 22 28 18 34 5 39 20 55 16 45 32 52 50 35 43 20 55 21 39 5 33z", "", &[[31, 31]], &[[9, 10], [8, 52]])
        }
        "same" => (RING, "M12 0V60M24 0V60M36 0V60M48 0V60M0 12H60M0 24H60M0 36H60M0 48H60", &[], &[]),
        "repair" => ("M15 11H46V18L31 50H21L36 19H15z", "", &[], &[]),
        "shatter" => ("M-5 38 65 22V-5H-5z", "M0 6 44 60M58 0 22 60", &[[30, 13]], &[[13, 46], [48, 46]]),
        "compile" => ("M30-5V30H65V-5z", "M30 30V60M0 30H30", &[[45, 15]], &[[15, 15], [15, 45], [45, 45]]),
        "promise" => ("M-5-5H65V65H-5zM30 48 48 17H12z", "", CORNERS, &[[30, 28]]),
        "hand" => ("M-5 46 20 18 40 42 65 14V-5H-5z", "M36 0 0 40M5 0 55 60M24 60 60 20", &[[40, 22]], &[[20, 38]]),
        "ring" => ("M30 8 53 47H7z", "", &[[30, 33]], CORNERS),
        "xor" => ("M30-5V65H-5V30H65V-5z", "", &[[45, 15], [15, 45]], &[[15, 15], [45, 45]]),
        _ => ("M-5 46 20 18 40 42 65 14V65H-5z", "", &[[20, 34], [40, 52]], &[[20, 8], [40, 26]]),
    }
}

#[component]
pub fn Emblem(name: String) -> impl IntoView {
    let (area, lines, plus, minus) = emblem(name.trim_end_matches(".1"));
    let marks =
        |places: &[[u8; 2]], mark: &str| places.iter().map(|[x, y]| format!("M{x} {y}{mark}")).collect::<String>();
    view! {
        <svg class="drawing" viewBox="0 0 60 60" aria-hidden="true">
            <path class="false-set" d="M0 0H60V60H0z" />
            <path class="true-set" d=area />
            <path class="wires false" d=lines />
            <path class="edge" d=area />
            <path class="plus" d=marks(plus, "m-3 0h6m-3-3v6") />
            <path class="minus" d=marks(minus, "m-3 0h6") />
        </svg>
    }
}
