// A play-by-post app for Divine Right, without its screens: dart play_by_post.dart URL FILE COMMAND…
// Each run is one opening of the app, and FILE is all that the device keeps between them.
import 'dart:convert';
import 'dart:io';

import 'package:theurgy_client/api.dart';

import 'retrying.dart';

class App {
  App(this.url, this.file) {
    if (!file.existsSync()) return;
    final kept = jsonDecode(file.readAsStringSync());
    tokens.addAll(Map<String, String>.from(kept['tokens']));
    home = TableSummary.listFromJson(kept['home']);
    outbox.addAll(kept['outbox']);
  }

  final String url;
  final File file;

  /// By table id. A real app keeps these in the Keychain or the Keystore.
  final tokens = <String, String>{};
  var home = <TableSummary>[];
  final outbox = [];

  void save() {
    final draft = File('${file.path}.new');
    draft.writeAsStringSync(jsonEncode({'tokens': tokens, 'home': home, 'outbox': outbox}), flush: true);
    draft.renameSync(file.path);
  }

  DivineRightApi at(String table) {
    final bearer = HttpBearerAuth()..accessToken = tokens[table] ?? '';
    return DivineRightApi(ApiClient(basePath: url, authentication: bearer));
  }

  Future<void> join(String table, String joinCode, String name, String pushUrl) async {
    final joining = JoinRequest(joinCode: joinCode, name: name);
    final seated = await retrying(
      (key) => at(table).divineRightJoinTable(table, joining, idempotencyKey: key),
    );
    tokens[table] = seated.token;
    save();
    final push = NewWebhookInput(
      url: pushUrl,
      format: NewWebhookInputFormatEnum.text,
      only: NewWebhookInputOnlyEnum.myMove,
    );
    await retrying((key) => at(table).divineRightCreateWebhook(table, push, idempotencyKey: key));
  }

  Future<void> refreshHome() async {
    final seats = [for (final each in tokens.entries) HeldSeatInput(tableId: each.key, token: each.value)];
    final service = ServiceApi(ApiClient(basePath: url));
    home = (await retrying((_) => service.listSummaries(HeldSeatsInput(seats: seats)))).summaries;
    for (final row in home) {
      if (['invalid_token', 'table_not_found'].contains(row.error?.code)) tokens.remove(row.tableId);
    }
    save();
    for (final row in home) {
      final badge = row.yourMove ? 'Your move: ${row.moves.first.reason}' : row.lastLine;
      print(row.error == null ? '${row.name}. $badge' : 'A table is unavailable: ${row.error!.code}');
    }
  }

  /// It needs no network: the home screen that was last fetched says which sacrifice is owed.
  void queueNarration(String table, String text) {
    final row = home.firstWhere((row) => row.tableId == table);
    final owed = row.moves.firstWhere((move) => move.action == 'narrate');
    final body = DivineRightNarrateRequest(sacrificeId: owed.subjectId!, text: text);
    outbox.add({'table': table, 'key': newKey(), 'body': body.toJson()});
    save();
  }

  Future<void> sendOutbox() async {
    while (outbox.isNotEmpty) {
      final String table = outbox.first['table'], key = outbox.first['key'];
      final body = DivineRightNarrateRequest.fromJson(outbox.first['body'])!;
      try {
        await at(table).divineRightNarrate(table, body, idempotencyKey: key);
        print('Sent: ${body.text}');
      } on Exception catch (error) {
        if (isPassing(error)) return print('${outbox.length} waiting to be sent.');
        final problem = ProblemDetails.fromJson(jsonDecode((error as ApiException).message!))!;
        print('Not sent (${problem.code}): ${body.text}');
      }
      outbox.removeAt(0);
      save();
    }
  }

  /// Prints what the other device needs, which a real app shows as a QR code.
  Future<void> addDevice(String table, String name) async {
    final adding = AddTokenRequest(name: name);
    final added = await retrying(
      (key) => at(table).divineRightAddToken(table, adding, idempotencyKey: key),
    );
    print('${added.events.first.tokenId} ${added.token}');
  }

  /// On the other device. It exchanges the token, so that the code works once.
  Future<void> acceptDevice(String table, String tokenId, String token) async {
    tokens[table] = token;
    final exchange = AddTokenRequest(replacesId: tokenId);
    final own = await retrying(
      (key) => at(table).divineRightAddToken(table, exchange, idempotencyKey: key),
    );
    tokens[table] = own.token!;
    save();
  }

  Future<void> signOutOthers(String table) async {
    final listed = await retrying((_) => at(table).divineRightListTokens(table));
    for (final other in listed.tokens.where((each) => !each.current)) {
      await at(table).divineRightRevokeToken(table, other.id);
      print('Signed out: ${other.name ?? 'the first device'}');
    }
  }
}

Future<void> main(List<String> arguments) async {
  final app = App(arguments[0], File(arguments[1]));
  switch (arguments.sublist(2)) {
    case ['join', final table, final joinCode, final name, final pushUrl]:
      await app.join(table, joinCode, name, pushUrl);
    case ['home']:
      await app.refreshHome();
    case ['narrate', final table, final text]:
      app.queueNarration(table, text);
      await app.sendOutbox();
    case ['send']:
      await app.sendOutbox();
    case ['add-device', final table, final name]:
      await app.addDevice(table, name);
    case ['accept-device', final table, final tokenId, final token]:
      await app.acceptDevice(table, tokenId, token);
    case ['sign-out-others', final table]:
      await app.signOutOthers(table);
    default:
      throw ArgumentError('There is no such command.');
  }
  exit(0); // Idle connections would keep it running.
}
