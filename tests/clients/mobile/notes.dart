// Writes a Hero's notes, with no word of their counters, and prints any refusal: URL TABLE TOKEN HERO
import 'dart:convert';

import 'package:theurgy_client/api.dart';

Future<void> main(List<String> arguments) async {
  final [url, table, token, hero] = arguments;
  final client = ApiClient(basePath: url, authentication: HttpBearerAuth()..accessToken = token);
  final api = EnemyGodsApi(client);
  await api.enemyGodsWriteNotes(table, EnemyGodsWriteNotesRequest(heroId: hero, notes: 'Übermut'));
  try {
    await api.enemyGodsInspire(
      table,
      EnemyGodsInspireRequest(godId: 'zoe', heroId: hero, spend: 99, inSphere: true),
    );
  } on ApiException catch (error) {
    if (error.innerException != null) rethrow;
    print(ProblemDetails.fromJson(jsonDecode(error.message!))!.detail);
  }
  client.client.close();
}
