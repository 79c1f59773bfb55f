locals {
  socket = "/cloudsql/${google_sql_database_instance.main.connection_name}"
  secret_values = {
    DOCMILE_CLIENT_SECRET = var.secrets.client_secret
    DOCMILE_SECRET_KEY    = var.secrets.secret_key
    DOCMILE_TOKEN_KEYS    = var.secrets.token_keys
    DOCMILE_DATABASE_URL  = "postgresql://docmile:${urlencode(var.secrets.database_password)}@/docmile?host=${local.socket}"
  }

  # A worker signs no cookies.
  worker_secrets = ["DOCMILE_CLIENT_SECRET", "DOCMILE_DATABASE_URL", "DOCMILE_TOKEN_KEYS"]
  secrets = {
    worker = local.worker_secrets
    web    = concat(local.worker_secrets, ["DOCMILE_SECRET_KEY"])
  }
  secret_versions = {
    for name, secret in google_secret_manager_secret.setting : name => {
      name    = secret.secret_id
      version = google_secret_manager_secret_version.setting[name].version
    }
  }
}

resource "google_secret_manager_secret" "setting" {
  for_each  = toset(local.secrets.web)
  secret_id = each.key

  replication {
    user_managed {
      replicas {
        location = var.region
      }
    }
  }

  depends_on = [google_project_service.api]
}

resource "google_secret_manager_secret_version" "setting" {
  for_each               = google_secret_manager_secret.setting
  secret                 = each.value.id
  secret_data_wo         = local.secret_values[each.key]
  secret_data_wo_version = var.secrets_version
}

resource "google_secret_manager_secret_iam_member" "reader" {
  for_each = merge([
    for role, names in local.secrets : { for name in names : "${role} ${name}" => { role = role, secret = name } }
  ]...)
  secret_id = google_secret_manager_secret.setting[each.value.secret].id
  role      = "roles/secretmanager.secretAccessor"
  member    = google_service_account.role[each.value.role].member
}
