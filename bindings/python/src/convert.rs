//! Python objects to the calls' values, and back.

use masatsu_bindings::{Elements, Value};
use numpy::ndarray::Array;
use numpy::{
    BorrowError, Element, IntoPyArray, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods,
    PyUntypedArray, PyUntypedArrayMethods,
};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyBytes, PyDict, PyFloat, PyList, PyString, PyTuple};
use pyo3::{IntoPyObjectExt, intern};

use crate::Table;

/// A list may hold itself, so it is read only as deep as a list of points, of tables or of a height
/// map's rows.
pub(crate) fn from_python(parameter: &str, object: &Bound<'_, PyAny>) -> PyResult<Value> {
    let depth = if matches!(parameter, "heights" | "positions") { 3 } else { 2 };
    nested(object, depth, parameter == "sunk")
}

fn nested(object: &Bound<'_, PyAny>, depth: usize, is_flags: bool) -> PyResult<Value> {
    let py = object.py();
    if object.is_none() {
        Ok(Value::None)
    } else if let Ok(number) = object.cast::<PyFloat>() {
        Ok(Value::Number(number.value()))
    } else if let Ok(flag) = object.cast::<PyBool>() {
        Ok(Value::Flag(flag.is_true()))
    } else if let Ok(text) = object.cast::<PyString>() {
        Ok(Value::Text(text.to_str()?.into()))
    } else if let Ok(bytes) = object.cast::<PyBytes>() {
        Ok(Value::Bytes(bytes.as_bytes().into()))
    } else if object.is_instance_of::<PyTuple>() || object.is_instance_of::<PyList>() {
        list(object, depth, is_flags)
    } else if object.is_instance_of::<pyo3::types::PyInt>() {
        number(object)
    } else if object.hasattr(intern!(py, "__array__"))? {
        array(object, is_flags)
    } else if object.hasattr(intern!(py, "__getitem__"))? && !object.hasattr(intern!(py, "keys"))? {
        // Such as a range, or a game library's vector.
        list(object, depth, is_flags)
    } else {
        number(object)
    }
}

fn foreign(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    Ok(Value::Foreign(format!("an object of type {}", object.get_type().name()?)))
}

fn number(object: &Bound<'_, PyAny>) -> PyResult<Value> {
    let count = object.extract().map(Value::Count);
    count.or_else(|_| object.extract().map(Value::Number)).or_else(|_| foreign(object))
}

fn list(object: &Bound<'_, PyAny>, depth: usize, is_flags: bool) -> PyResult<Value> {
    let Some(length) = object.len().ok().filter(|_| depth > 0) else {
        return foreign(object);
    };
    let items = object.try_iter()?.take(length).map(|item| nested(&item?, depth - 1, is_flags));
    items.collect::<PyResult<_>>().map(Value::List)
}

/// Anything that NumPy can read as real numbers, whatever its dtype, strides and byte order. Where
/// flags are wanted, booleans count as 0 and 1.
fn array(object: &Bound<'_, PyAny>, is_flags: bool) -> PyResult<Value> {
    if let Ok(floats) = object.cast_exact::<PyArrayDyn<f64>>()
        && floats.is_c_contiguous()
        && floats.is_aligned()
    {
        return copied(floats);
    }
    let numpy = object.py().import("numpy")?;
    let array = numpy.call_method1("asarray", (object,))?.cast_into::<PyUntypedArray>()?;
    let kind = array.dtype().kind();
    if array.ndim() == 0 && b"biuU".contains(&kind) {
        return nested(&array.call_method0("item")?, 0, is_flags);
    }
    if !(b"fiu".contains(&kind) || (is_flags && kind == b'b')) {
        return Ok(Value::Foreign(format!("an array of {}", array.dtype())));
    }
    // `advance_all` changes arrays of these two types in place, with other threads running.
    let single = array.cast::<PyArrayDyn<f32>>().ok().map(|it| it.try_readonly()).transpose();
    let double = array.cast::<PyArrayDyn<f64>>().ok().map(|it| it.try_readonly()).transpose();
    let _borrowed = (single.map_err(array_in_use)?, double.map_err(array_in_use)?);
    copied(numpy.call_method1("require", (&array, "float64", "CA"))?.cast()?)
}

fn copied(array: &Bound<'_, PyArrayDyn<f64>>) -> PyResult<Value> {
    let borrowed = array.try_readonly().map_err(array_in_use)?;
    Ok(match (array.shape(), borrowed.as_slice()?) {
        ([], [number]) => Value::Number(*number),
        (shape, floats) => Value::Array(shape.into(), Elements::Floats(floats.into())),
    })
}

pub(crate) fn array_in_use(_: BorrowError) -> PyErr {
    PyRuntimeError::new_err("another thread is using this array; give each thread its own")
}

pub(crate) fn to_python(py: Python<'_>, value: Value) -> PyResult<Bound<'_, PyAny>> {
    match value {
        Value::None => Ok(py.None().into_bound(py)),
        Value::Flag(flag) => flag.into_bound_py_any(py),
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Count(count) => count.into_bound_py_any(py),
        Value::Text(text) | Value::Foreign(text) => text.into_bound_py_any(py),
        Value::Bytes(bytes) => Ok(PyBytes::new(py, &bytes).into_any()),
        Value::Tuple(numbers) => Ok(PyTuple::new(py, numbers)?.into_any()),
        Value::Layers(layers) => Ok(PyTuple::new(py, layers)?.into_any()),
        Value::List(items) => {
            let items = items.into_iter().map(|item| to_python(py, item));
            items.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
        Value::Events(events) => {
            to_python(py, Value::List(events.into_iter().map(Value::from).collect()))
        }
        Value::Record(class, names, values) => record(py, class, names, values),
        Value::Array(shape, Elements::Floats(elements)) => shaped(py, shape, elements),
        Value::Array(shape, Elements::Integers(elements)) => shaped(py, shape, elements),
        Value::Array(shape, Elements::Flags(elements)) => shaped(py, shape, elements),
        Value::Table(table) => Table(*table).into_bound_py_any(py),
    }
}

fn record<'py>(
    py: Python<'py>,
    class: &str,
    names: &[&str],
    values: Vec<Value>,
) -> PyResult<Bound<'py, PyAny>> {
    static PACKAGE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let package = PACKAGE.get_or_try_init(py, || py.import("masatsu").map(Bound::unbind))?.bind(py);
    // A public record is in the package, whichever module defines it.
    let class = match package.dict().get_item(class)? {
        Some(public) => public,
        None => package.getattr(intern!(py, "_records"))?.getattr(class)?,
    };
    let keywords = PyDict::new(py);
    for (name, value) in names.iter().zip(values) {
        keywords.set_item(PyString::intern(py, name), to_python(py, value)?)?;
    }
    class.call((), Some(&keywords))
}

/// Hands the elements to NumPy without copying them.
fn shaped<T: Element>(
    py: Python<'_>,
    shape: Vec<usize>,
    elements: Vec<T>,
) -> PyResult<Bound<'_, PyAny>> {
    let array = Array::from_shape_vec(shape, elements);
    let array = array.map_err(|error| PyRuntimeError::new_err(error.to_string()))?;
    Ok(array.into_pyarray(py).into_any())
}
