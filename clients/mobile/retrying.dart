import 'dart:convert';
import 'dart:math';

import 'package:http/http.dart' show ClientException;
import 'package:theurgy_client/api.dart';

final _random = Random.secure();

String newKey() => base64Url.encode(List.generate(18, (_) => _random.nextInt(256)));

/// Whether the request may work if it is sent again. A `ClientException` is an answer cut short.
bool isPassing(Exception error) =>
    error is ClientException ||
    error is ApiException && (error.innerException != null || error.code == 429 || error.code >= 500);

/// Sends a request until it is answered. Every try carries the same key, so it happens once.
Future<T> retrying<T>(Future<T?> Function(String key) send) async {
  final key = newKey();
  for (var tries = 1; ; tries++) {
    try {
      return (await send(key))!;
    } on Exception catch (error) {
      if (!isPassing(error) || tries == 8) rethrow;
    }
    await Future.delayed(Duration(milliseconds: _random.nextInt(100 << tries)));
  }
}
