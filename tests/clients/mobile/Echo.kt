// What echo.dart does, in Kotlin.
import kotlinx.serialization.json.*
import theurgy.client.apis.*
import theurgy.client.infrastructure.Serializer

inline fun <reified T> json(value: T) = Serializer.kotlinxSerializationJson.encodeToJsonElement(value)

fun main(arguments: Array<String>) {
    for (seat in arguments.drop(1)) {
        val (game, table, token) = seat.split("/")
        val read = if (game == "enemy-gods") {
            val api = EnemyGodsApi(arguments.first()).apply { accessTokenProvider = { token } }
            val export = api.enemyGodsExportTable(table)
            val copy = api.enemyGodsImportTable(export)
            listOf(json(api.enemyGodsGetTable(table)), json(export), json(api.enemyGodsGetTranscript(table)), json(copy))
        } else {
            val api = DivineRightApi(arguments.first()).apply { accessTokenProvider = { token } }
            val export = api.divineRightExportTable(table)
            val copy = api.divineRightImportTable(export)
            listOf(json(api.divineRightGetTable(table)), json(export), json(api.divineRightGetTranscript(table)), json(copy))
        }
        println(JsonArray(read))
    }
}
