// A stand-in for the part of package:http that a generated client uses, over dart:io.
import 'dart:async';
import 'dart:convert';
import 'dart:io';
import 'dart:typed_data';

class ClientException implements Exception {}

class Response {
  Response(this.statusCode, this.headers, this.bodyBytes);

  final int statusCode;
  final Map<String, String> headers;
  final Uint8List bodyBytes;

  /// As in package:http, any other media type without a charset is taken to be Latin-1.
  String get body {
    final type = headers['content-type'] ?? '';
    final isUtf8 = type == 'application/json' || type.endsWith('charset=utf-8');
    return (isUtf8 ? utf8 : latin1).decode(bodyBytes);
  }

  static Future<Response> fromStream(HttpClientResponse answer) async {
    final headers = <String, String>{};
    answer.headers.forEach((name, values) => headers[name] = values.join(','));
    final pieces = answer.handleError((Object _) => throw ClientException());
    final bytes = await pieces.expand((piece) => piece).toList();
    return Response(answer.statusCode, headers, Uint8List.fromList(bytes));
  }
}

class Client {
  final _io = HttpClient();

  Future<HttpClientResponse> send(AbortableRequest request) async {
    final opened = await _io.openUrl(request.method, request.url);
    request.headers.forEach(opened.headers.set);
    opened.contentLength = request.bodyBytes.length;
    return (opened..add(request.bodyBytes)).close();
  }

  void close() => _io.close(force: true);
}

class AbortableRequest {
  AbortableRequest(this.method, this.url, {Future<void>? abortTrigger});

  final String method;
  final Uri url;
  final headers = <String, String>{};
  List<int> bodyBytes = [];

  set body(String text) => bodyBytes = utf8.encode(text);
  set bodyFields(Map<String, String> fields) => throw UnsupportedError('No operation takes a form.');
}

// No operation uploads a file, so the rest only has to compile.

class AbortableStreamedRequest extends AbortableRequest {
  AbortableStreamedRequest(super.method, super.url, {super.abortTrigger});

  late int contentLength;
  late StreamSink<List<int>> sink;
}

class AbortableMultipartRequest extends AbortableRequest {
  AbortableMultipartRequest(super.method, super.url, {super.abortTrigger});

  late Map<String, String> fields;
  late List<MultipartFile> files;
}

typedef MultipartRequest = AbortableMultipartRequest;

abstract class MultipartFile {
  int get length;
  Stream<List<int>> finalize();
}
