// runtime/intl/segmenter.cpp: Intl.Segmenter. https://tc39.es/ecma402/#segmenter-objects
#include "runtime/intl/segmentation.h"
#include "runtime/intl/service.h"
#include "runtime/operations/conversions.h"

namespace hunch::intl {
namespace {

struct Segmenter {
  static constexpr const char* name = "Segmenter";
  static Completion<Segmenter> create(Realm& realm, Value locales, Value options);
  static void define_prototype(Realm& realm, Object* prototype);
  void describe(Record& record) const {
    record.add_text("locale", locale);
    record.add_text("granularity", granularity);
  }

  std::string locale;
  std::string_view granularity;
  Shared<Breaker> breaker;
};

struct Segments : CustomObject {
  Segments(Shape* shape, const Segmenter& segmenter, String* input)
      : CustomObject(shape),
        input(input),
        tells_words(segmenter.granularity == "word"),
        segmentation(segmenter.breaker) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(input);
  }

  String* const input;
  const bool tells_words;
  Segmentation segmentation;
};

struct SegmentIterator : CustomObject {
  SegmentIterator(Shape* shape, Segments* segments) : CustomObject(shape), segments(segments) {}
  void trace(Tracer& tracer) {
    Object::trace(tracer);
    tracer.visit(segments);
  }

  Segments* const segments;
  uint32_t position = 0;
};

struct Prototypes : CustomCell {
  void set_up(Realm& realm);
  void trace(Tracer& tracer) { tracer.visit_all(of_segments, of_iterators, data_shape, word_data_shape); }

  HeapField<Object*> of_segments;
  HeapField<Object*> of_iterators;
  // Of the objects that describe a segment.
  HeapField<Shape*> data_shape;
  HeapField<Shape*> word_data_shape;
};

Completion<Segmenter> Segmenter::create(Realm& realm, Value locales, Value given_options) {
  auto [locale, options] = TRY(Request::read(realm, locales, given_options, Options::require_object));
  Segmenter segmenter{.locale = locale.name()};
  segmenter.granularity = TRY(options.choice("granularity", {"grapheme", "word", "sentence"}, "grapheme"));
  segmenter.breaker = TRY(Breaker::of(realm, segmenter.locale, segmenter.granularity));
  return segmenter;
}

Object* make_segment_data(Realm& realm, Segments& segments, Segment segment) {
  Prototypes& prototypes = realm.state<Prototypes>();
  Value text = segments.input->substring(segment.start, segment.end);
  Shape* with_input = prototypes.data_shape;
  Shape* with_index = with_input->parent();
  Object* data = Object::create(segments.tells_words ? prototypes.word_data_shape.get() : with_input);
  data->initialize_field(with_index->parent(), text);
  data->initialize_field(with_index, Value::integer(segment.start));
  data->initialize_field(with_input, segments.input);
  if (segments.tells_words) data->initialize_field(prototypes.word_data_shape, Value::boolean(segment.is_word));
  return data;
}

Completion<Value> segment(Realm& realm, const Arguments& arguments) {
  const Segmenter* segmenter = TRY(receiver_of<Segmenter>(realm, arguments));
  String* input = TRY(to_string(realm, arguments[0]));
  return realm.make<Segments>(realm.state<Prototypes>().of_segments, *segmenter, input);
}

Completion<Value> containing(Realm& realm, const Arguments& arguments) {
  Segments* segments = TRY(receiver_as<Segments>(realm, arguments, "%Segments.prototype%"));
  double index = TRY(to_integer_or_infinity(realm, arguments[0]));
  if (index < 0 || index >= segments->input->length()) return Value::undefined();
  Segment found = TRY(segments->segmentation.find(realm, segments->input, index));
  return make_segment_data(realm, *segments, found);
}

Completion<Value> iterate_segments(Realm& realm, const Arguments& arguments) {
  Segments* segments = TRY(receiver_as<Segments>(realm, arguments, "%Segments.prototype%"));
  return realm.make<SegmentIterator>(realm.state<Prototypes>().of_iterators, segments);
}

Completion<Value> next_segment(Realm& realm, const Arguments& arguments) {
  SegmentIterator* iterator = TRY(receiver_as<SegmentIterator>(realm, arguments, "%SegmentIterator.prototype%"));
  Segments& segments = *iterator->segments;
  if (iterator->position >= segments.input->length()) return realm.make_iterator_result(Value::undefined(), true);
  Segment found = TRY(segments.segmentation.find(realm, segments.input, iterator->position));
  iterator->position = found.end;
  return realm.make_iterator_result(make_segment_data(realm, segments, found), false);
}

void Prototypes::set_up(Realm& realm) {
  of_segments.set(this, realm.make<Object>(realm.builtin(Builtin::ObjectPrototype)));
  of_segments->become_watched();
  define_methods(realm, of_segments, {{"containing", 1, containing}, {realm.symbols.iterator, 0, iterate_segments}});
  of_iterators.set(this, realm.make<Object>(realm.builtin(Builtin::IteratorPrototype)));
  of_iterators->become_watched();
  define_method(realm, of_iterators, {"next", 0, next_segment});
  define_to_string_tag(realm, of_iterators, "Segmenter String Iterator");

  Shape* shape = realm.object_shape(4);
  for (const char* key : {"segment", "index", "input"}) shape = shape->with_property(realm.key(key), Attributes::all());
  data_shape.set(this, shape);
  word_data_shape.set(this, shape->with_property(realm.key("isWordLike"), Attributes::all()));
}

void Segmenter::define_prototype(Realm& realm, Object* prototype) {
  define_method(realm, prototype, {"segment", 1, segment});
}

}  // namespace

void define_segmenter(Realm& realm, Object* intl) { define_service<Segmenter>(realm, intl); }

}  // namespace hunch::intl
