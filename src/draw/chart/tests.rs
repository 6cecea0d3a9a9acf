use super::*;

const WIDTH: f64 = 500.0;

fn chart(medians: &[Option<f64>]) -> Chart {
    let entries = medians.iter().map(|median| ChartEntry {
        values: median.map(|value| [value; 3]),
        text: String::new(),
        starts_anew: false,
    });
    let pen = SeriesStyle { colour: Colour::INK, width: 1.0, dashes: "none" };
    Chart {
        title: "A & B < C".to_owned(),
        x: ChartAxis::log("step"),
        y: ChartAxis::log("bound"),
        columns: (0..medians.len())
            .map(|power| ChartColumn { x: libm::exp10(power as f64), title: String::new() })
            .collect(),
        series: vec![ChartSeries { name: "Γ^Bool", pen, entries: entries.collect() }],
        shades_vacuous: false,
        excuse: None,
    }
}

/// The path through the medians.
fn line(chart: &Chart) -> String {
    let svg = chart.svg(WIDTH);
    svg.split(r#"<g class="series">"#)
        .nth(1)
        .unwrap()
        .split(r#"<path d=""#)
        .nth(2)
        .unwrap()
        .split('"')
        .next()
        .unwrap()
        .to_owned()
}

#[test]
fn equal_factors_are_equal_distances_on_log_axes() {
    assert_eq!(line(&chart(&[Some(0.1), Some(10.0), Some(1000.0)])), "M72.0 280.0L272.0 155.0L472.0 30.0");
}

#[test]
fn a_line_breaks_where_a_value_is_missing_or_has_no_logarithm() {
    assert_eq!(
        line(&chart(&[Some(1.0), None, Some(10.0), Some(0.0), Some(100.0)])),
        "M72.0 280.0M272.0 155.0M472.0 30.0"
    );
}

#[test]
fn a_line_breaks_where_an_entry_starts_anew() {
    let mut chart = chart(&[Some(0.1), Some(10.0), Some(1000.0)]);
    chart.series[0].entries[1].starts_anew = true;
    assert_eq!(line(&chart), "M72.0 280.0M272.0 155.0L472.0 30.0");
}

#[test]
fn axes_are_labelled_and_text_is_escaped() {
    let svg = chart(&[Some(1e-5), Some(1e11)]).svg(WIDTH);
    for part in [">step<", ">bound<", ">10⁻⁴<", ">0.01<", ">10,000<", ">10¹⁰<", "A &amp; B &lt; C", ">Bool</tspan>"]
    {
        assert!(svg.contains(part), "{part} is not in {svg}");
    }
}

#[test]
fn a_chart_with_little_or_nothing_in_it_is_still_drawn() {
    for medians in [&[][..], &[None], &[Some(1.0)], &[Some(0.0), Some(0.0)], &[Some(1e-300), Some(1e300)]] {
        for y in [ChartAxis::log("y"), ChartAxis::linear("y")] {
            let svg = Chart { y, ..chart(medians) }.svg(WIDTH);
            assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
        }
    }
}

#[test]
fn the_pointer_picks_the_nearest_column() {
    let chart = chart(&[None; 3]);
    assert_eq!([0.0, 171.0, 173.0, 900.0].map(|place| chart.column_near(place, WIDTH).unwrap()), [0, 0, 1, 2]);
    assert_eq!([1, 3].map(|column| chart.place_of(column, WIDTH)), [Some(272.0), None]);
}

#[test]
fn a_caret_raises_one_word() {
    assert_eq!(raised_parts("√(VC^Bool / m)"), [("√(VC", false), ("Bool", true), (" / m)", false)]);
}

#[test]
fn charts_that_share_an_axis_put_equal_values_at_equal_heights() {
    let mut charts = [chart(&[Some(0.1), Some(10.0)]), chart(&[Some(1000.0), Some(10.0)])];
    Chart::share_y_axis(&mut charts);
    assert_eq!(charts.each_ref().map(line), ["M72.0 280.0L472.0 155.0", "M72.0 30.0L472.0 155.0"]);
}
