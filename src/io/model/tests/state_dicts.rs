//! Safetensors files built here, for what the exporters' samples do not show.

use safetensors::Dtype;
use safetensors::tensor::TensorView;

use super::{open, refusal};
use crate::io::model::{ModelAnswers, ModelError, ModelFile, ModelQuestion, read};

fn state_dict(tensors: &[(&str, &[usize], &[f64])]) -> Vec<u8> {
    let views = tensors.iter().map(|&(name, shape, values)| {
        (name, TensorView::new(Dtype::F64, shape.to_vec(), bytemuck::cast_slice(values)).unwrap())
    });
    safetensors::serialize(views, None).unwrap()
}

#[test]
fn safetensors_layers_are_ordered_by_shape_where_names_mislead() {
    let model =
        open(&state_dict(&[("a.weight", &[1, 3], &[1.0, 2.0, 3.0]), ("b.weight", &[3, 2], &[1.0; 6])])).unwrap();
    assert_eq!(model.classifier.network.output(&[1.0, 1.0]), 12.0);
    assert!(model.assumptions[0].contains("ReLU is assumed") && model.assumptions[1].contains("\"b\", \"a\""));
    assert!(refusal(&state_dict(&[("a.weight", &[1, 1], &[1.0]), ("b.weight", &[3, 2], &[1.0; 6])])).contains("order"));
    assert!(refusal(&state_dict(&[("conv.weight", &[1, 1, 1, 1], &[1.0])])).contains("convolution"));
    assert!(refusal(&state_dict(&[("norm.weight", &[1], &[1.0])])).contains("\"norm.weight\""));
}

#[test]
fn safetensors_batch_normalisation_is_placed_by_its_name() {
    for ([first, norm, last], expected) in
        [(["0", "1", "3"], 0.0), (["0", "2", "3"], -1.0), (["fc1", "bn", "fc2"], 0.0)]
    {
        let bytes = state_dict(&[
            (&format!("{first}.weight"), &[1, 1], &[1.0]),
            (&format!("{norm}.running_mean"), &[1], &[3.0]),
            (&format!("{norm}.running_var"), &[1], &[4.0 - 1e-5]),
            (&format!("{last}.weight"), &[1, 1], &[1.0]),
        ]);
        assert!((open(&bytes).unwrap().classifier.network.output(&[1.0]) - expected).abs() < 1e-12, "{norm}");
    }
}

#[test]
fn layers_whose_shapes_fit_in_several_orders_are_ordered_by_sure_names_or_by_the_user() {
    let ring = |[first, second, last]: [&str; 3]| {
        state_dict(&[(first, &[3, 2], &[1.0; 6]), (second, &[4, 3], &[1.0; 12]), (last, &[2, 4], &[1.0; 8])])
    };
    for names in [["fc9.weight", "fc10.weight", "fc11.weight"], ["hidden1.weight", "hidden2.weight", "head.weight"]] {
        assert_eq!(open(&ring(names)).unwrap().classifier.network.inputs(), 2, "{names:?}");
    }
    let square = |name| (name, &[1, 1][..], &[1.0][..]);
    let keras = open(&state_dict(&["dense_1/kernel", "dense/kernel"].map(square))).unwrap();
    assert!(keras.assumptions[1].contains("\"dense\", \"dense_1\""));
    let bytes = ring(["fc1.weight", "fc2.weight", "fc.weight"]);
    let given = |order: &[&str]| {
        let layers = order.iter().map(|&name| name.to_owned()).collect();
        read(&[ModelFile { name: "model", bytes: &bytes }], &ModelAnswers { layers, ..ModelAnswers::default() })
    };
    assert!(matches!(given(&[]), Err(ModelError::Question(ModelQuestion::LayerOrder(_)))));
    assert!(matches!(given(&["fc1", "fc1", "fc"]), Err(ModelError::Question(ModelQuestion::WrongLayers(_)))));
    assert_eq!(given(&["fc1", "fc2", "fc"]).unwrap().classifier.network.output(&[1.0, 1.0]), 24.0);
}
