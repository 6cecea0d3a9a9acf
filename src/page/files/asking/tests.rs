use super::*;
use crate::base::protocol::served;
use crate::io::link::{LinkError, seal};
use crate::io::model::OutputScale;

fn sample() -> Asking {
    served(OpenAskingRequest(ACAS_PLACE.to_owned())).unwrap()
}

/// The sample's file, with a property in its own units.
fn from_files(property: &str) -> Asking {
    let bytes = std::fs::read(format!("tests/acas/{property}.vnnlib")).unwrap();
    Asking {
        source: "1_2.onnx".to_owned(),
        classifier: Arc::new(Classifier::read("1_2.onnx", &std::fs::read("assets/acas/1_2.onnx").unwrap()).unwrap()),
        question: served(ReadSpecRequest { bytes, scale: OutputScale::Same }).unwrap(),
        is_sample: false,
    }
}

#[test]
fn the_sample_in_real_units_fails_where_its_file_does() {
    let scaled = from_files("property_2");
    assert_eq!(scaled.blanks(), Some((AskedVerb::Say, 0)));
    let scaled = scaled.with_outputs_negated();
    assert_eq!([scaled.blanks(), sample().blanks()], [Some((AskedVerb::RankLast, 0)); 2]);
    let [real, scaled] = [sample(), scaled].map(|asking| served(AnswerRequest(asking)).unwrap());
    assert!((real.share().unwrap() / scaled.share().unwrap() - 1.0).abs() < 1e-3);
    assert!(answer_in_words(&real).starts_with("Yes, in 0.00"), "{}", answer_in_words(&real));
    let statement = sample().statement(real.circuit().unwrap()).unwrap();
    assert_eq!(statement.circuit.class(real.witness().unwrap()), 1);
    assert!(served(ProveAnswerRequest(sample())).unwrap().is_proven());
}

#[test]
fn a_slice_through_the_example_has_its_set_and_maps_pixels_to_inputs() {
    let Asking { classifier, question, .. } = sample();
    let answer = served(AnswerRequest(sample())).unwrap();
    let AnswerExample { near: window, whole, axes, .. } = AnswerExample::of(&sample(), &answer).unwrap();
    assert!(axes == Some([1, 2]) && window[1][1] - window[1][0] < (whole[1][1] - whole[1][0]) / 4.0, "{window:?}");
    let plot = SlicePlot::through(answer.witness().unwrap(), [1, 2], &window);
    let back = plot.input_at(plot.pixel(answer.witness().unwrap()));
    assert!(back.iter().zip(answer.witness().unwrap()).all(|(back, value)| (back - value).abs() < 1e-9));
    let paths = |plot| {
        let request =
            SlicePictureRequest { classifier: classifier.clone(), outcome: question.cases[0].outcome.clone(), plot };
        served(request).unwrap().matches("<path").count()
    };
    assert!(paths(plot) > paths(SlicePlot::through(&[60_000.0, 90.0, 0.0, 1150.0, 5.0], [3, 4], &window)));
}

#[test]
fn other_conditions_are_put_in_words() {
    let asking = from_files("property_6");
    assert_eq!((asking.blanks(), asking.question.cases.len()), (None, 2));
    let Outcome::Outputs(clauses) = &asking.question.cases[0].outcome else { panic!() };
    assert_eq!(conditions_in_words(&clauses[..2]), "Y₀ − Y₁ ≥ 0, or Y₀ − Y₂ ≥ 0");
}

#[test]
fn a_link_holds_the_question_and_any_model_but_the_sample() {
    let mut changed = sample();
    changed.question.cases[0].bounds.min[0] = 100.0;
    assert!(changed.link().unwrap().len() < 300);
    for asking in [changed, from_files("property_6")] {
        let link = asking.link().unwrap();
        assert!(is_asking_place(&link));
        assert_eq!(Asking::from_place(&link), Ok(asking));
        assert_eq!(Asking::from_place(&link[..link.len() - 9]), Err(LinkError::Damaged));
    }
    let opened = |json: &str| {
        Asking::from_place(&format!("files.ask.{}", seal(json.as_bytes()))).map_err(|error| error.to_string())
    };
    let case = r#"{"bounds": {"min": [0], "max": [1]}, "outcome": {"ranks_last": 0}}"#;
    let misfit = opened(&format!(r#"{{"ask_version": 1, "question": {{"cases": [{case}]}}}}"#));
    assert!(misfit.unwrap_err().contains("has 1 range, and the model has 5 inputs"));
    assert!(opened(r#"{"ask_version": 2}"#).unwrap_err().contains("version 2"));
}
