//! Paints a network's wires, weights and thumbnails.

use leptos::prelude::document;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::base::geometry::{Bounds, Point};
use crate::base::text::number;
use crate::draw::network::{GUTTER, NetworkLayout, label_places};
use crate::network::NeuronId;
use crate::page::lab::frame::{Frame, NeuronPictures, largest_size};
use crate::page::lab::ui::paint::tile_colours;
use crate::page::widgets::{Painter, colour, layer_style, put_pixels, shade, type_scale};

/// A layer with more weights than this shows only each neuron's strongest, as the rest would be a grey smear.
const MOST_WIRES: usize = 50;
/// Wires come in this many thicknesses, so that a layer takes few strokes.
const THICKNESSES: usize = 4;
const MOST_NUMBERS: usize = 12;
const TYPE_SIZE: f64 = 13.0;

/// A wire's ends, and its weight.
type WeightWire = ([Point; 2], f64);

pub fn paint(
    layout: &NetworkLayout,
    canvas: &HtmlCanvasElement,
    frame: Option<&Frame>,
    chosen: Option<NeuronId>,
) -> Option<()> {
    let painter = Painter::new(canvas, layout.size, Bounds::UNIT)?;
    let frame = frame?;
    let layers = frame.question.network.layers();
    for (index, layer) in layers.iter().enumerate() {
        let sources = layout.sources(index);
        let corners = layout.corners(index);
        let mut wires: Vec<WeightWire> = Vec::new();
        let mut lit = Vec::new();
        for (neuron, &to) in corners.iter().enumerate() {
            let weights = layer.row(neuron);
            let is_chosen = chosen == Some(NeuronId::new(index, neuron));
            let least = if is_chosen || layer.weights.len() <= MOST_WIRES {
                0.0
            } else {
                largest_size(weights.iter().copied())
            };
            for (&from, &weight) in sources.iter().zip(weights) {
                if weight != 0.0 && weight.abs() >= least {
                    if is_chosen { &mut lit } else { &mut wires }.push((layout.wire(from, to), weight));
                }
            }
        }
        stroke(&painter, &wires, "--wire", (layout.tile / 90.0).clamp(0.3, 0.6));
        stroke(&painter, &lit, "--lit", 0.7);
        if !lit.is_empty() || layer.weights.len() <= MOST_NUMBERS {
            write_weights(&painter, if lit.is_empty() { &wires } else { &lit });
        }
        if index + 1 < layers.len() {
            let middle = corners.first()?[1] + layout.tile / 2.0;
            let (ink, dashes) = layer_style(index);
            painter.polyline([[0.0, middle], [GUTTER - 5.0, middle]]).stroke(&ink, 1.5, dashes);
        }
    }
    paint_tiles(&painter, layout, frame)?;

    let beside = |[left, top]: Point, across: f64| [left + across, top + layout.tile / 2.0];
    let sides = [(-6.0, "right"), (layout.tile + 6.0, "left")];
    for ((&corner, name), (across, align)) in layout.inputs.iter().zip(frame.question.units.names()).zip(sides) {
        write(&painter, name, beside(corner, across), align);
    }
    if !frame.question.has_several_classes() {
        write(&painter, "N", beside(layout.places.last()?.1, layout.tile + 6.0), "left");
    }
    Some(())
}

fn stroke(painter: &Painter, wires: &[WeightWire], ink: &'static str, thinnest: f64) {
    let most = largest_size(wires.iter().map(|wire| wire.1));
    for style in 0..2 * THICKNESSES {
        let (thickness, is_negative) = (1 + style / 2, style % 2 == 1);
        for &(ends, weight) in wires {
            if (weight < 0.0) == is_negative && (weight.abs() / most * THICKNESSES as f64).ceil() as usize == thickness
            {
                painter.polyline(ends);
            }
        }
        painter.stroke(&colour(ink), thinnest * thickness as f64, if is_negative { &[4.0, 2.0] } else { &[] });
    }
}

fn write_weights(painter: &Painter, wires: &[WeightWire]) {
    let ends: Vec<_> = wires.iter().map(|wire| wire.0).collect();
    let size = TYPE_SIZE * type_scale();
    let places = label_places(&ends, [2.1 * size, size]);
    for (place, (_, weight)) in places.into_iter().flatten().zip(wires) {
        let text = number((weight * 10.0).round() / 10.0);
        let width = (0.3 + 0.45 * text.chars().count() as f64) * size;
        painter.context.set_fill_style_str(&colour("--paper"));
        painter.context.fill_rect(place[0] - width / 2.0, place[1] - size / 2.0, width, size);
        write(painter, &text, place, "center");
    }
}

fn write(painter: &Painter, text: &str, [x, y]: Point, align: &str) {
    let context = &painter.context;
    let size = TYPE_SIZE * type_scale();
    context.set_font(&format!("{}px {}", size as u32, colour("--sans")));
    context.set_text_align(align);
    context.set_fill_style_str(&colour("--ink"));
    let _ = context.fill_text(text, x, y + 0.35 * size);
}

fn paint_tiles(painter: &Painter, layout: &NetworkLayout, frame: &Frame) -> Option<()> {
    let atlas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    put_pixels(&atlas, NeuronPictures::SIDE, &coloured(frame))?;
    let side = NeuronPictures::SIDE as f64;
    let draw = CanvasRenderingContext2d::draw_image_with_html_canvas_element_and_sw_and_sh_and_dx_and_dy_and_dw_and_dh;
    for (index, [left, top]) in
        layout.places.iter().map(|place| place.1).chain(layout.inputs.iter().copied()).enumerate()
    {
        // Half a pixel in, so that smoothing takes nothing from the next picture.
        let (from, inner, tile) = (index as f64 * side + 0.5, side - 1.0, layout.tile);
        draw(&painter.context, &atlas, 0.5, from, inner, inner, left, top, tile, tile).ok()?;
    }
    Some(())
}

/// The neurons' thumbnails and then the inputs', one below another. Only the outputs' have the classes' colours.
fn coloured(frame: &Frame) -> Vec<[u8; 4]> {
    const SIDE: usize = NeuronPictures::SIDE;
    let (hidden, outputs) = frame.answer.portraits.hidden_and_outputs(frame.question.network.outputs());
    let palette: [[u8; 4]; 256] = std::array::from_fn(|byte| shade::activity(byte as i8));
    let mut pixels = vec![[0; 4]; hidden.len()];
    for (pixel, &value) in pixels.iter_mut().zip(hidden) {
        *pixel = palette[usize::from(value as u8)];
    }
    for (class, output) in outputs.chunks(SIDE * SIDE).enumerate() {
        if frame.question.has_several_classes() {
            let [off, on] = tile_colours(&frame.question.units, class).map(|colour| shade::channels(&colour));
            pixels.extend(output.iter().map(|&lead| if lead < 0 { off } else { on }));
        } else {
            pixels.extend(output.iter().map(|&value| shade::label(f64::from(value) / 127.0)));
        }
    }
    for at in 0..2 * SIDE * SIDE {
        let along = if at < SIDE * SIDE { at % SIDE } else { 2 * SIDE - 1 - at / SIDE };
        pixels.push(palette[along * 127 / SIDE]);
    }
    pixels
}
