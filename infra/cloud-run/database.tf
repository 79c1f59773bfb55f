resource "google_sql_database_instance" "main" {
  name                = "docmile"
  database_version    = "POSTGRES_17"
  deletion_protection = true

  settings {
    edition = "ENTERPRISE"
    tier    = var.database_tier
    # Only clients that IAM has authorised, as Cloud Run's socket is, can connect.
    connector_enforcement = "REQUIRED"

    ip_configuration {
      ssl_mode = "ENCRYPTED_ONLY"
    }

    backup_configuration {
      enabled                        = true
      location                       = var.region
      point_in_time_recovery_enabled = true
    }

    database_flags {
      name  = "max_connections"
      value = "300"
    }
  }

  depends_on = [google_project_service.api]
}

resource "google_sql_database" "main" {
  name     = "docmile"
  instance = google_sql_database_instance.main.name
}

resource "google_sql_user" "main" {
  name                = "docmile"
  instance            = google_sql_database_instance.main.name
  password_wo         = var.secrets.database_password
  password_wo_version = var.secrets_version
}
