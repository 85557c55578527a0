// A stand-in for package:collection. The tests compare no models, so it only has to compile.
class DeepCollectionEquality {
  const DeepCollectionEquality();

  bool equals(Object? one, Object? other) => throw UnimplementedError();
}
