// A stand-in for package:intl. No field is a date without a time, so it only has to compile.
class DateFormat {
  DateFormat(String pattern);
}
