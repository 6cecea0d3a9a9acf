use super::*;

const NAMES: &str = "(declare-const X_0 Real) (declare-const X_1 Real) ; two inputs (\n(declare-const Y_0 Real)(declare-const Y_1 Real)\n";
const BOX: &str = "(assert (<= X_0 1)) (assert (>= X_0 (- 1.5))) (assert (and (<= 2 X_1) (>= 2e0 X_1)))\n";

#[test]
fn alternatives_are_multiplied_out_and_grouped_by_box() {
    let asserts =
        "(assert (or (<= X_0 0) (>= X_0 0.5) (>= X_0 7))) (assert (or (and (<= Y_0 Y_1) (>= Y_0 3)) (<= Y_1 -4)))";
    let text = format!("{NAMES}{BOX}{asserts}");
    let atom = |weights: [f64; 2], bias| Atom { weights: weights.to_vec(), bias };
    let clauses = vec![vec![atom([-1.0, 1.0], 0.0), atom([1.0, 0.0], -3.0)], vec![atom([0.0, -1.0], -4.0)]];
    let case = |[low, high]: [f64; 2]| QuestionCase {
        bounds: Cuboid { min: vec![low, 2.0], max: vec![high, 2.0] },
        outcome: Outcome::Outputs(clauses.clone()),
    };
    let expected = Ok(Question { cases: vec![case([-1.5, 0.0]), case([0.5, 1.0])] });
    let wide: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.clone().into_bytes(), text.replace('\n', "\r\n").into(), text.replace('\n', "\r").into(), wide] {
        assert_eq!(read(&bytes), expected);
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    let many = "(assert (or (<= Y_0 1) (<= Y_0 2)))".repeat(10);
    for (rest, cause) in [
        ("(assert (<= Y_0 1)", "on line 4, a bracket has no partner"),
        ("\n)", "on line 5, a bracket has no partner"),
        ("(assert (< Y_0 1))", "not made of and, or"),
        ("(assert (or))", "not made of and, or"),
        ("(assert (<= X_0 X_1))", "only boxes"),
        ("(assert (<= Y_2 1))", "Y_2"),
        ("(assert (<= Y_0 inf))", "neither a finite number"),
        ("(declare-const Z Real)", "name inputs X_0"),
        ("(declare-const X_2 Real)", "X_2 needs a lower and an upper bound"),
        ("(assert (<= X_0 -2))", "no input lies within"),
        ("hello", "something other than"),
        (&"(".repeat(5000), "nest more than 100"),
        (&many, "more than 1,000 alternatives"),
    ] {
        let refusal = read(format!("{NAMES}{BOX}{rest}").as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(read(b"; nothing"), Err(SpecError::Empty));
}
